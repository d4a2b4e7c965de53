# System package managers. Their queries run hooks and refresh caches, so most are opaque.

apt apt-get aptitude dnf dnf5 yum microdnf zypper apk pkg port snap flatpak mas emerge xbps-install guix:
  info: --help --version
  switches: -q -y --quiet --yes
  worst: system
  subcommands:
    list search show info policy depends rdepends provides repolist repoquery find installed outdated version help: &query
      does: opaque
      operands: [text...]
    "*": &change { does: system, style: plain, operands: [text...] }
  examples:
    apt list --installed: opaque
    apt-get install -y jq: system
    apk add curl: system

add-apt-repository apt-key apt-mark dpkg-reconfigure nix-env nix-channel nix-collect-garbage nixos-rebuild darwin-rebuild home-manager cpan cpanm:
  <<: *change
  examples:
    nix-env -i jq: system

dpkg dpkg-query:
  info: --help --version
  switches: -c -I -l -L -p -s -S -W --contents --get-selections --info --list --listfiles --print-architecture --search --show --status --compare-versions
  values: -f --showformat
  operands: [text...]
  worst: system
  examples:
    dpkg -l bash: none
    dpkg -i a.txt: opaque system

rpm:
  info: --help --version
  does: system
  switches: -a -f -i -l -p --all
  flags:
    -q --query: { instead: opaque }
  operands: [text...]
  examples:
    rpm -qa: opaque
    rpm -i a.txt: system

pacman yay paru:
  info: --help --version
  does: system
  switches: -e -i -l -o -q -s
  flags:
    -Q --query: { instead: opaque }
  operands: [text...]
  examples:
    pacman -Qi bash: opaque
    pacman -Syu: opaque system

brew:
  does: opaque
  switches: --cache --cellar --prefix --repository --version -v --help
  worst: system
  operands: [{ value: text, does: system, unless: --cache --cellar --prefix --repository }, text...]
  subcommands:
    list ls info abv search desc deps uses leaves outdated config doctor shellenv cat log audit style help: *query
    services:
      does: opaque
      worst: system
      subcommands:
        list info: *query
        "*": *change
  examples:
    brew list --versions: opaque
    brew --prefix openssl: opaque
    brew install jq: opaque system
    brew services restart postgresql: system
