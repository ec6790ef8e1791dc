export { type CopyCounts, type CopyOptions, type CopyProgress, copyStore } from './copy-store.js';
export { storeFromUrl, type StoreUrlOptions } from './store-from-url.js';
