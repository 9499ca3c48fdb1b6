#!/usr/bin/env bash
# The Slurm features and the job-array script, on a one-machine Slurm that has only loopback.
# shellcheck source=tests/system/network/lab.sh
source "$(dirname "$0")/lab.sh"

fnn export "$PROJECT/tests/system/network/small.txt" --emit network -o small
for i in {1..9}; do echo "127.0.1.$i n$i"; done >>lab-hosts
hostname n1
# Slurm resolves no name on a machine whose only address is 127.0.0.1.
ip address add 127.0.1.1/8 dev lo
mkdir state spool
mungekey --create --keyfile munge.key
munged --force --key-file munge.key --socket "$PWD/munge.socket" --pid-file munge.pid \
  --log-file munge.log --seed-file munge.seed 2>/dev/null
export SLURM_CONF=$PWD/slurm.conf
cat >slurm.conf <<END
ClusterName=lab
SlurmctldHost=n1
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/slurmd.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
MessageTimeout=30
MailProg=/bin/true
NodeName=DEFAULT CPUs=3
Include $PWD/small/network/slurm.conf
PartitionName=lab Nodes=ALL Default=YES
END
trap '[ $? = 0 ] || tail -n 8 slurmctld.log slurmd.log' EXIT
slurmctld
slurmd -N n1
is_idle() { [ "$(sinfo -h -n n1 -o %t 2>/dev/null)" = idle ]; }
eventually is_idle

# Whether Slurm would ever run a job on $2 nodes with the constraint $1.
accepts() { sbatch --begin now+1hour --constraint "$1" --nodes "$2" --wrap true >/dev/null 2>&1; }
same "the nodes with the feature green" "n[1-3,7-9]" \
  "$(scontrol show hostlistsorted "$(sinfo -hN -o '%N %f' | awk '/green/ { print $1 }' | paste -sd,)")"
accepts green 6 || fail "Slurm refuses the six nodes of one switch"
accepts '[red|green|blue]' 6 || fail "Slurm refuses six nodes on any one switch"
if accepts green 7; then fail "Slurm finds seven nodes on a switch with six"; fi
scancel --user root
scontrol update 'NodeName=n[2-9]' State=DOWN Reason=absent
pass "Slurm reads the features, and holds jobs to them"

is_quiet() { [ -z "$(squeue -h)" ]; }
all_saved() { [ -f long/task-1/design.json ] && [ -f long/task-2/design.json ] && [ -f long/task-3/design.json ]; }

# Prints the goals of the design in folder $1, in order, each better when higher.
goals() { "$FNN" verify "$1" --json | jq -c '[.covered_pairs, -.switches, .bisection.worst_links]'; }

is_no_worse() { jq -en "$(goals "$1") >= $2" >/dev/null || fail "$1 has $(goals "$1"), against $2"; }

submit() {
  FNN=$FNN "$PROJECT/configs/schedulers/slurm.sh" long 3 "$1" --nodes 90 --nics 5 --ports 28 --emit wiring
}

submit 3600
eventually all_saved
scancel --name fnn-breed
scancel --name fnn-search
eventually is_quiet
for task in 1 2 3; do
  [ -f "long/task-$task/wiring.txt" ] || fail "task $task wrote nothing when cancelled: $(cat long/*.out)"
  saved[task]=$(goals "long/task-$task")
done
pass "tasks save as they go, and write their best wiring when cancelled"

submit 3
eventually is_quiet
[ -f long/best/design.json ] || fail "the breeding wrote nothing: $(cat long/*.out)"
for task in 1 2 3; do
  is_no_worse "long/task-$task" "${saved[task]}"
  is_no_worse long/best "$(goals "long/task-$task")"
done
pass "tasks resume from ${saved[*]}, and the last job breeds $(goals long/best)"
