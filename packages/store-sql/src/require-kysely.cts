// Kysely is some 300 small files, and Node loads their CommonJS build in half the time of the other. Unlike
// `createRequire`, a plain `require` is followed by bundlers.
// This file is run as it is by tools that do not compile .cts, so it holds no type syntax.
// oxlint-disable-next-line typescript/no-unsafe-assignment
module.exports = { kysely: require('kysely') };
