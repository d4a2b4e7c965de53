# Privileges, services, schedulers, disks and settings of the machine, on Linux and macOS.

sudo doas pkexec run0 gosu:
  does: system
  switches: -A -b -E -H -i -k -K -l -n -P -s -S -v --login --non-interactive --preserve-env[=] --shell --stdin
  values: -C -g -h -p -u --group --user
  flags:
    -D --chdir: chdir
  operands: [assignment..., command]
  examples:
    sudo -n cat a.txt: system
    sudo rm -r src: destroy system

? >-
  su runuser newgrp sudoedit visudo chroot nsenter setpriv capsh setcap systemd-run systemd-nspawn machinectl wsl
  shutdown reboot halt poweroff init telinit kexec
  useradd userdel usermod adduser deluser groupadd groupdel groupmod addgroup gpasswd passwd chpasswd chsh chfn chage dscl dseditgroup sysadminctl
  modprobe insmod rmmod depmod dkms kextload kextunload kmutil ldconfig update-alternatives alternatives update-grub grub-install
  update-initramfs update-ca-certificates update-ca-trust mkcert certbot efibootmgr setenforce setsebool semanage
  iptables ip6tables iptables-restore nft ufw firewall-cmd pfctl route tc ethtool nmcli iw wg wg-quick openvpn networksetup scutil resolvectl
  umount swapon swapoff losetup fusermount fusermount3 sshfs udisksctl hdiutil fsck e2fsck resize2fs tune2fs mdadm hdparm
  at batch atrm update-rc.d chkconfig rc-service rc-update loginctl
  csrutil spctl nvram pmset systemsetup tccutil tmutil mdutil profiles softwareupdate installer hwclock
  tcpdump tshark bpftrace dtrace xhost xdg-mime xdg-settings
: does: system
  style: plain
  operands: [text...]
  examples:
    shutdown -h now: system
    useradd -m guest: system
    at now + 1 minute: system

? >-
  mkfs mkfs.* mke2fs mkswap newfs_* fdisk sfdisk cfdisk gdisk sgdisk parted wipefs blkdiscard cryptsetup lvremove vgremove pvremove lvreduce asr
: does: [destroy, system]
  style: plain
  operands: [text...]
  examples:
    mkfs.ext4 /dev/sdb1: destroy system

# This is also the short name of ast-grep.
sg:
  does: opaque
  flags:
    -c: { value: bash, does: system }
  operands: [argument...]
  examples:
    sg --pattern main src: opaque
    sg docker -c 'docker ps': opaque system

# A new namespace gives no new rights, but the command inside sees other paths.
unshare bwrap firejail sandbox-exec proot:
  does: [opaque, system]
  operands: [argument...]
  examples:
    unshare -r rm a.txt: opaque system

systemctl:
  does: inspect
  info: --help --version
  switches: -a -l -q --all --failed --full --no-legend --no-pager --plain --quiet --system --user --value
  values: -n -o -p -t --lines --output --property --state --type
  worst: system
  subcommands:
    status is-* list-* get-default: &look { does: inspect, operands: [text...] }
    # A unit's settings hold its environment.
    show cat show-environment:
      does: secret
      flags:
        -p --property: { value: text, instead: inspect, match: { "*Environment* *Credential*": secret } }
      operands: [text...]
    "*": &change { does: system, style: plain, operands: [text...] }
  examples:
    systemctl --user status web: inspect
    systemctl show -p ActiveState web: inspect
    systemctl --user restart web: system

service:
  does: opaque
  operands: [text, { value: text, match: { status: [], "*": system } }]
  examples:
    service nginx status: opaque
    service nginx stop: opaque system

launchctl:
  worst: system
  subcommands:
    list version: *look
    print getenv procinfo dumpstate: { does: secret, operands: [text...] }
    "*": *change
  examples:
    launchctl list: inspect
    launchctl load a.txt: system

hostnamectl timedatectl localectl:
  does: inspect
  worst: system
  subcommands:
    status show list-*: *look
    "*": *change
  examples:
    timedatectl: inspect
    timedatectl set-timezone UTC: system

crontab:
  does: system
  values: -u
  flags:
    -e: { does: system }
    -l: { instead: inspect }
    -r: { does: destroy }
  operands: [{ value: read, does: system }]
  examples:
    crontab -l: inspect
    crontab -le: system
    crontab a.txt: system
    crontab -r: destroy system

diskutil zfs zpool btrfs:
  worst: system
  subcommands:
    list info status get: *look
    erase* partition* zero* secure* reformat destroy rollback: { does: [destroy, system], style: plain, operands: [text...] }
    "*": *change
  examples:
    diskutil list: inspect
    diskutil unmount /Volumes/One: system
    diskutil eraseDisk APFS One disk4: destroy system

udevadm:
  worst: system
  subcommands:
    info: { does: inspect, switches: -a --attribute-walk, values: -n -p -q --name --path --query, operands: [text...], worst: system }
    "*": *change
  examples:
    udevadm info -n /dev/sda: inspect
    udevadm trigger: system

defaults gsettings dconf:
  style: words
  switches: -currentHost -g
  worst: system
  subcommands:
    read read-type domains find get list list-*: { operands: [text...] }
    "*": *change
  examples:
    defaults read com.apple.dock: none
    defaults write com.apple.dock autohide -bool true: system

xcode-select:
  switches: -p -v --print-path --version
  worst: system
  examples:
    xcode-select -p: none
    xcode-select --install: opaque system
