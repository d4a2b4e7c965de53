# Keychains, password managers and key tools.

? >-
  secret-tool kwallet-query keyctl keyring pass gopass op bw bws rbw lpass keepassxc-cli dcli vault bao doppler infisical sops
  ansible-vault aws-vault saml2aws chamber envchain ssh-agent git-crypt keytool docker-credential-osxkeychain docker-credential-desktop
  docker-credential-pass docker-credential-secretservice docker-credential-wincred git-credential-manager git-credential-osxkeychain
  git-credential-store
: &credentials
  info: --help --version
  does: secret
  style: plain
  operands: [text...]
  examples:
    op read op://vault/item/password: secret
    pass show mail: secret

security:
  worst: secret
  subcommands:
    find-identity find-certificate list-keychains verify-cert cms help: { does: opaque, operands: [text...] }
    add-trusted-cert remove-trusted-cert authorizationdb import delete-*: { does: system, style: plain, operands: [text...] }
    "*": { does: secret, style: plain, operands: [text...] }
  examples:
    security find-identity -v: opaque
    security find-generic-password -ws one: secret
    security add-trusted-cert a.txt: system

gpg gpg2:
  info: --help --version
  does: [opaque, secret]
  switches: -a -q --armor --batch --quiet --with-colons --yes
  values: --keyid-format
  flags:
    -k -K --list-keys --list-secret-keys --fingerprint --verify --show-keys --dearmor --export: { instead: opaque }
    -d -s -b --decrypt --sign --detach-sign --clearsign --export-secret-keys --export-secret-subkeys: { does: secret }
    --delete-key --delete-keys --delete-secret-key --delete-secret-keys --delete-secret-and-public-key: { does: destroy }
    --send-keys: { does: publish }
    -o --output: write
  operands: [argument...]
  examples:
    gpg --list-secret-keys --keyid-format long: opaque
    gpg --export-secret-keys: opaque secret

age rage:
  does: opaque
  flags:
    -d --decrypt: { does: secret }
    -o --output: write
  operands: [read]
  examples:
    age -d a.txt: opaque secret

ssh-add:
  does: secret
  flags:
    -l -L: { instead: [] }
  operands: [{ value: name, repeat: true, does: secret }]
  examples:
    ssh-add -l: none
    ssh-add {HOME}/.ssh/id_ed25519: secret

# Without -f, it works on the user's own keys.
ssh-keygen:
  does: [opaque, secret]
  switches: -q -v -y
  values: -b -C -E -N -t
  flags:
    -f: { value: edit, instead: opaque }
    -l: { turns: { edit: name } }
    -F: { value: text, instead: opaque }
    -R: { value: text, does: outside }
  examples:
    ssh-keygen -t ed25519 -N '' -f test-key: opaque
    ssh-keygen -t ed25519: opaque secret
