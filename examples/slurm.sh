#!/usr/bin/env bash
# A run on a Slurm cluster: the broker and the learner on the first node, and a worker on each other.
# Build first, with `./ninuki --version`, in a checkout and a NINUKI_CACHE that all nodes share.
# Then, from the checkout: sbatch examples/slurm.sh. Submit it again to resume.
#
#SBATCH --job-name=ninuki
#SBATCH --nodes=3
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --time=04:10:00
set -euo pipefail

program=bazel-bin/cli/ninuki
port=$((20000 + SLURM_JOB_ID % 10000))
broker=valkey://$(hostname):$port
NINUKI_BROKER_PASSWORD=$(od -An -N16 -tx8 /dev/urandom | tr -d ' ')
export NINUKI_BROKER_PASSWORD
trap 'jobs -p | xargs -r kill' EXIT

./valkey --port "$port" &
srun --nodes=$((SLURM_JOB_NUM_NODES - 1)) --ntasks=$((SLURM_JOB_NUM_NODES - 1)) --relative=1 \
  --cpus-per-task="$SLURM_CPUS_PER_TASK" "$program" worker --broker "$broker" &
"$program" train strong --broker "$broker" --minutes 240 --threads "$SLURM_CPUS_PER_TASK"
