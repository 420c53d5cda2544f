# shellcheck shell=sh
# A login profile with the habits that have broken other tools: it prints, and it changes Slurm's output.
echo "$USER" >>"/run/cluster/switches/logins-$USER"
printf 'Welcome! 42G used\n95|RUNNING'
PATH=/opt/site/bin:/opt/slurm/bin:$PATH
export SQUEUE_FORMAT='%i %u %T' SQUEUE_STATES=PENDING SLURM_TIME_FORMAT=relative TZ=XXX-5:30
export MODULEPATH=/opt/site/modules
