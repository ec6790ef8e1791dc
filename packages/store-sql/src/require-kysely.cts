// Kysely is some 300 small files, and loading them was a third of a command's start-up. So the build joins them into
// this one.
// This file is run as it is by tools that do not compile .cts, so it holds no type syntax.
// oxlint-disable-next-line typescript/no-unsafe-assignment
module.exports = { kysely: require('kysely') };
