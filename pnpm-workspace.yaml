packages:
  - packages/*

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

verifyDepsBeforeRun: install
