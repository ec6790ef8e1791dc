#!/usr/bin/env bash
# Installs every peer and server that the benchmarks can use. Needs Debian or Ubuntu, root, and micromamba.
# Without it, `pnpm bench` still installs the npm peers, and reports the ones that it cannot run as skipped.
set -euo pipefail
cd "$(dirname "$0")"

apt-get update -qq
apt-get install -y -qq postgresql redis-server default-jdk-headless \
  libquartz2-java libpostgresql-jdbc-java libhikaricp-java libc3p0-java libslf4j-java

# graphile-worker and pg-boss need Node 22 or later.
[ -x .node/bin/node ] || micromamba create -y -q -p "$PWD/.node" -c conda-forge 'nodejs=24'
