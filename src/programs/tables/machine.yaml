# Programs that look at the machine. `inspect` marks those whose answer a sandbox would change.

uname nproc whoami id groups logname tty locale getconf sw_vers lsb_release:
  style: plain
  operands: [text...]
  examples:
    uname -a: none
    id -un: none

date gdate:
  info: --help --version
  switches: -n -R -u --rfc-email --universal --utc
  values: -d -v -z --date --rfc-3339
  flags:
    -I --iso-8601: { value: text, optional: true }
    -r --reference: name
    -f --file: read
    -j: { operands: [text...] }
    -s --set: { value: text, does: system }
  # An operand that is not a format sets the clock.
  operands: [{ value: text, match: { "+*": [], "*": system } }]
  examples:
    date -u +%Y-%m-%dT%H:%M:%SZ: none
    date -Iseconds: none
    date -s tomorrow: system
    date 01010000: system

hostname:
  switches: -A -d -f -i -I -s --fqdn --short --all-ip-addresses --ip-address
  flags:
    -F --file: { value: read, does: system }
  with-operands: system
  operands: [text]
  examples:
    hostname -s: none
    hostname other: system

tput clear:
  style: plain
  operands: [text...]
  examples:
    tput cols: none

getent:
  operands: [{ value: text, repeat: true, match: { "shadow gshadow": secret } }]
  examples:
    getent passwd root: none
    getent shadow: secret

# An `e` among the BSD-style letters, or -E on macOS, prints each process's environment.
ps:
  does: inspect
  info: --help --version
  switches: -a -A -c -d -e -f -F -h -H -j -l -L -m -M -r -T -v -w -x -y --forest --headers --no-headers --no-heading
  values: -C -g -G -p -q -s -t -u -U --cols --columns --group --pid --ppid --sid --sort --user --width
  flags:
    -E: { does: secret }
    -o -O --format: { value: text, match: { "*env*": secret } }
  operands: [{ value: text, repeat: true, match: { "*e*": secret, "*,* *=*": [] } }]
  examples:
    ps aux: inspect
    ps -eo pid,etime,cmd --sort=-rss: inspect
    ps auxeww: secret
    ps -E: secret

pgrep pidof pstree:
  does: inspect
  switches: -a -A -c -f -i -l -n -o -p -q -s -v -x --count --exact --full --ignore-case --list-full --list-name --newest --oldest
  values: -d -g -P -t -u -U --parent --euid --uid
  operands: [text...]
  examples:
    pgrep -af node: inspect

# On Linux it makes a folder for its settings.
top:
  does: [inspect, opaque]
  switches: -b -c -H -i
  values: -d -l -n -o -p -s -u -w
  examples:
    top -bn1: inspect opaque

lsof:
  does: inspect
  switches: -a -b -l -n -N -P -R -t -U -V -w
  values: -c -d -p -u
  flags:
    -F -g -i -s: { value: text, optional: true }
  operands: [text...]
  examples:
    lsof -nP -iTCP:3000 -sTCP:LISTEN: inspect
    lsof -ti :3000: inspect

fuser:
  does: inspect
  switches: -a -m -s -u -v
  values: -n
  flags:
    -k --kill: { does: outside }
  operands: [text...]
  worst: outside
  examples:
    fuser 3000/tcp: inspect
    fuser -k 3000/tcp: outside

ss:
  does: inspect
  switches: -4 -6 -a -e -H -i -l -m -n -o -p -r -s -t -u -w -x --all --listening --numeric --processes --summary --tcp --udp
  flags:
    -K --kill: { does: system }
    -D --diag: write
  operands: [text...]
  worst: system
  examples:
    ss -ltnp: inspect
    ss -K dst example.invalid: system

? >-
  netstat df free uptime vmstat vm_stat iostat mpstat w lscpu lsblk lsusb lspci lsmem lsmod lsns findmnt ioreg
  system_profiler
: does: inspect
  style: plain
  operands: [text...]
  examples:
    df -h .: inspect
    lsusb -t: inspect

# Given a file in the place of the login records, these print parts of it.
who users last:
  does: inspect
  style: plain
  operands: [argument...]
  examples:
    last -f .env: secret

nvidia-smi:
  style: words
  does: inspect
  switches: -B -L -m -q -u -x -h --help --list-gpus --query --unit --xml-format --version
  values: -d -i -l --display --format --id --loop --query-gpu --query-compute-apps
  flags:
    -f --filename: write
  operands: [{ value: text, match: { "topo dmon pmon": [], "*": system } }]
  worst: system
  examples:
    nvidia-smi --query-gpu=name,memory.used --format=csv: inspect
    nvidia-smi -pm 1: opaque system

rocm-smi sensors:
  does: inspect
  switches: -a -j --json --showmeminfo --showproductname --showtemp --showuse
  operands: [text...]
  worst: system
  examples:
    rocm-smi --showuse: inspect

dmesg:
  does: inspect
  switches: -e -H -k -L -P -t -T -x --color[=] --ctime --human --kernel --nopager --notime --reltime
  values: -f -l --facility --level --since --until
  worst: system
  examples:
    dmesg -T: inspect
    dmesg -C: opaque system

journalctl:
  does: inspect
  switches: -a -b -e -f -k -l -q -r -x --all --boot[=] --disk-usage --dmesg --follow --list-boots --no-pager --quiet --reverse --system --user --utc
  values: -g -n -o -p -S -t -u -U --grep --identifier --lines --output --priority --since --unit --until --user-unit
  operands: [text...]
  worst: system
  examples:
    journalctl -u nginx -n 50 --no-pager: inspect
    journalctl --vacuum-time=1s: opaque system

sysctl:
  does: inspect
  switches: -a -A -b -e -h -n -N --all
  operands: [{ value: text, repeat: true, match: { "*=*": system } }]
  worst: system
  examples:
    sysctl -n hw.ncpu: inspect
    sysctl vm.swappiness=1: system

ip:
  style: words
  switches: -4 -6 -br -brief -c -d -j -json -o -p -s
  worst: system
  subcommands:
    "*":
      does: inspect
      worst: system
      subcommands:
        show list ls get: { does: inspect, operands: [text...] }
        "*": { does: system, style: plain, operands: [text...] }
  examples:
    ip -br addr: inspect
    ip route get 192.0.2.1: inspect
    ip link set eth0 down: system

ifconfig:
  does: inspect
  switches: -a -l -s -v
  operands: [text, { value: text, repeat: true, does: system }]
  worst: system
  examples:
    ifconfig eth0: inspect
    ifconfig eth0 down: system

mount:
  does: inspect
  switches: -l -v
  values: -t
  with-operands: system
  operands: [text...]
  worst: system
  examples:
    mount: inspect
    mount /dev/sdb1 /mnt: system
