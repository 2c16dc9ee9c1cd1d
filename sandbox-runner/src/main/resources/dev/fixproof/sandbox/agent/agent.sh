# The agent: PID 1 of a container, which reads this and then its orders from stdin. POSIX sh only.
# Each answer is a marker: a record separator, the nonce of its order, and a line of text.
# Names start with _fp_, because assigning to one of the image's variables would change it for commands too.

# The shell's own messages can quote a command and its variables, so they go nowhere.
# Descriptors 4 and 5 are deleted files, by which a full disk is noticed without starting a process.
exec 3>&2 2>/dev/null 4>/tmp/.fixproof 5>/app/.fixproof
rm -f /tmp/sh /tmp/.fixproof /app/.fixproof
trap '' INT
unset HOSTNAME

# Found while /app is empty, since an image's PATH may lead there. BusyBox's `command -v` may give no path.
_fp_find() {
  _fp_found=''
  IFS=:
  for _fp_folder in $PATH; do
    [ -z "$_fp_found" ] && [ -x "$_fp_folder/$1" ] && _fp_found=$_fp_folder/$1
  done
  unset IFS
}
_fp_find sh; _fp_sh=$_fp_found
_fp_find head; _fp_head=$_fp_found
_fp_find tar; _fp_tar=$_fp_found
_fp_find cat; _fp_cat=$_fp_found
_fp_command='' _fp_daemon='' _fp_most=''

# dash and ash make a background job ignore these two for good. Where env can, it undoes that.
_fp_find env
_fp_restore="$_fp_found --default-signal=INT,QUIT"
$_fp_restore "$_fp_sh" -c : || _fp_restore=''

_fp_mark() { printf '\036%s %s\n' "$1" "$2"; }

_fp_hello() {
  _fp_sealed=1
  [ -r /proc/1/environ ] && _fp_sealed=0
  # By trying, since BusyBox's `test -w` overlooks a read-only mount.
  [ "$2" = kit ] && true >/kit/.fixproof && _fp_sealed=0
  _fp_mark "$1" "$_fp_sealed:$_fp_sh:$_fp_head:$_fp_tar:$_fp_cat"
}

# Sets _fp_count to a counter of the first of these cgroup files that exists.
_fp_counter() {
  _fp_count=0
  for _fp_file in "/sys/fs/cgroup/$2" "/sys/fs/cgroup/$3"; do
    [ -r "$_fp_file" ] || continue
    while read -r _fp_key _fp_value; do
      [ "$_fp_key" = "$1" ] && _fp_count=$_fp_value
    done <"$_fp_file"
    return
  done
}

# Orphans become ours, and count against the process limit until they are reaped. ash looks only after a SIGCHLD.
_fp_reap() {
  kill -s CHLD $$
  jobs >/dev/null
}

# Answers on both streams, so that all earlier output has arrived when both markers have.
_fp_status() {
  _fp_reap
  _fp_line=''
  for _fp_pid in "$_fp_command" "$_fp_daemon"; do
    if [ -n "$_fp_pid" ] && kill -0 "$_fp_pid"; then _fp_line="${_fp_line}1 "; else _fp_line="${_fp_line}0 "; fi
  done
  _fp_counter max pids.events pids/pids.events
  # Newer kernels count a refused fork where the limit is set, which may be above this container.
  for _fp_file in /sys/fs/cgroup/pids.peak /sys/fs/cgroup/pids/pids.peak; do
    [ -n "$_fp_most" ] && read -r _fp_value <$_fp_file && [ "$_fp_value" -gt "$_fp_most" ] && _fp_count=$((_fp_count + 1))
  done
  _fp_line="$_fp_line$_fp_count "
  _fp_counter oom_kill memory.events memory/memory.oom_control
  _fp_full=0
  for _fp_file in /proc/self/fd/4 /proc/self/fd/5; do
    [ -w $_fp_file ] || continue
    echo >$_fp_file || _fp_full=1
    true >$_fp_file
  done
  _fp_mark "$1" "$_fp_line$_fp_count $_fp_full"
  _fp_mark "$2" '' >&3
}

# Builtins alone, so it works in a fork storm. Ends once every other process is gone and reaped.
_fp_clear() {
  while kill -9 -1; do
    wait
    _fp_reap
  done
}

# Takes exactly $3 bytes from stdin. If they were not all taken, the rest would be read as orders, so it gives up.
_fp_upload() {
  _fp_mark "$1" ''
  _fp_done=$({
    { "$_fp_head" -c "$3" && echo fed >&6; } | {
      "$_fp_tar" -x -f - -C /app >/dev/null && echo unpacked >&6
      "$_fp_cat" >/dev/null
    }
  } 6>&1)
  case $_fp_done in *fed*) ;; *) exit 137 ;; esac
  case $_fp_done in *unpacked*) _fp_mark "$2" 0 ;; *) _fp_mark "$2" 1 ;; esac
}

# Only after an exec can a process raise its own OOM score. The pipes are opened anew, or a program that
# makes them non-blocking would do so for the agent and for every later command.
_fp_launch() {
  exec $_fp_restore "$_fp_sh" -c '{ echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null
    if [ -p /proc/self/fd/1 ] && [ -w /proc/self/fd/1 ] && [ -w /proc/self/fd/2 ]; then
      exec >/proc/self/fd/1 2>/proc/self/fd/2
    fi
    exec "$@"' sh "$@" 2>&3 3>&- 4>&- 5>&-
}

# Runs _fp_job, which the order has just defined. Signals are caught rather than ignored, which the job would inherit.
_fp_supervise() {
  exec </dev/null
  trap : HUP INT QUIT TERM USR1 USR2 ALRM
  _fp_job
  _fp_code=$?
  [ "$2" = alone ] && kill -9 -1
  _fp_mark "$1" "$_fp_code"
}

# In the background, so that the agent still takes orders, and ends the container when stdin closes.
# Under `command eval`, a fork that fails does not end the shell.
_fp_run() {
  _fp_command=''
  command eval '_fp_supervise "$1" "$2" & _fp_command=$!'
}

_fp_start() {
  command eval '_fp_supervise "$1" shared & _fp_daemon=$!'
}
