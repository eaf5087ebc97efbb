#!/bin/sh
# Runs a command of Cupel's as a Slurm array, from a folder that the nodes share, and merges the reports.
# Usage: slurm.sh TASKS cargo cupel [FLAGS]
set -eu
tasks=$1
shift
shards=$(mktemp -d cupel-shards.XXXXXX)
# A task that finds a fault exits with 1. The merge gives the verdict, and notices a task that died.
sbatch --wait --array="1-$tasks" --output="$shards/%a.json" --error="$shards/%a.log" /dev/stdin "$@" <<'EOF' || true
#!/bin/sh
exec "$@" --json --coverage --cache cupel-cache
EOF
cupel merge "$shards"/*.json --report cupel-report
