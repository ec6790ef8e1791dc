import { storeConformance } from 'escapement/testing';
import { describe, test } from 'vitest';
import { testStores } from './support/stores.js';

for (const store of testStores) {
  describe.skipIf(store.skip)(`the ${store.name} store`, () => {
    for (const { name, run } of storeConformance(() => store.create())) test(name, run);
  });
}
