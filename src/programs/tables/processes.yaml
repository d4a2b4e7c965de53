# Programs that signal other processes, or ask one that runs outside the sandbox to act.

kill:
  style: words
  flags-first: true
  does: outside
  flags:
    -0 -l: { instead: inspect }
    -1 -2 -3 -9 -15 -HUP -INT -QUIT -KILL -TERM -STOP -CONT -USR1 -USR2 -SIGINT -SIGKILL -SIGTERM: { does: outside }
    -n -s: { value: text, does: outside }
  operands: [text...]
  examples:
    kill -0 4321: inspect
    kill -9 4321: outside
    kill -0 -9 4321: outside
    kill 4321 -0: outside

pkill killall killall5 skill renice:
  does: outside
  style: plain
  operands: [text...]
  examples:
    pkill -f vite: outside
    killall -9 node: outside

gdb lldb:
  does: opaque
  flags:
    -p --pid --attach-pid: { value: text, does: [outside, secret] }
  operands: [argument...]
  examples:
    gdb -p 1: opaque outside secret

gcore py-spy jmap jcmd:
  does: [opaque, outside]
  operands: [argument...]
  examples:
    gcore 1: opaque outside

tmux:
  info: -V
  does: [opaque, outside]
  values: -L -S
  worst: outside
  subcommands:
    ls list-sessions list-windows lsw list-panes lsp list-clients has-session has capture-pane capturep:
      switches: -a -e -J -p -s
      values: -E -S -t
      flags:
        -F -f: &format { value: text, match: { "*#(* *;": outside } }
      # A semicolon starts another tmux command.
      operands: [{ value: text, repeat: true, does: outside }]
      worst: outside
    display-message display:
      switches: -p
      values: -t
      flags:
        -F: *format
      operands: [*format, { value: text, repeat: true, does: outside }]
      worst: outside
    show-environment showenv: { does: secret, style: plain, operands: [text...] }
    "*": &drive { does: [opaque, outside], operands: [argument...] }
  examples:
    tmux capture-pane -p -t dev: none
    tmux display-message -p '#(make)': outside
    tmux send-keys -t dev make Enter: opaque outside
    tmux ls ';' kill-server: outside

screen zellij byobu wezterm kitty kitten:
  <<: *drive
  style: words
  flags:
    -ls -list: { instead: opaque }
  examples:
    screen -ls: opaque
    screen -dmS dev make: opaque outside

workmux:
  subcommands:
    list ls status path capture wait help: &look { does: opaque, operands: [argument...] }
    remove rm merge: { does: [opaque, outside, destroy], operands: [text...] }
    "*": *drive
  examples:
    workmux list: opaque
    workmux remove topic: opaque outside destroy

pm2 supervisorctl forever overmind nginx apachectl caddy ollama:
  does: [opaque, outside]
  flags:
    --help --version -v: { instead: opaque }
  subcommands:
    list ls status logs show ps version validate: *look
    startup unstartup trust: { does: [opaque, system], operands: [text...] }
    env jlist prettylist: { does: [opaque, secret], operands: [text...] }
    push: { does: [opaque, publish], operands: [text...] }
    "*": *drive
  examples:
    pm2 list: opaque
    pm2 restart all: opaque outside

# What these open runs outside the sandbox.
? >-
  open xdg-open gio gnome-open kde-open wslview sensible-browser x-www-browser code code-insiders codium cursor windsurf zed subl
  idea gnome-terminal konsole xterm emacsclient
: <<: *drive
  flags:
    --version: { instead: opaque }
  examples:
    xdg-open https://example.invalid: opaque outside

osascript automator shortcuts xdotool ydotool wmctrl cliclick dbus-send gdbus busctl qdbus swaymsg i3-msg hyprctl:
  <<: *drive
  examples:
    osascript -e 'tell application "Finder" to quit': opaque outside

notify-send terminal-notifier say afplay pbcopy wl-copy lp lpr:
  does: outside
  style: plain
  operands: [argument...]
  examples:
    echo one | pbcopy: outside

# The clipboard and the screen often hold a password.
pbpaste wl-paste xclip xsel screencapture scrot gnome-screenshot:
  does: [outside, secret]
  style: plain
  operands: [text...]
  examples:
    pbpaste: outside secret

# A browser of its own stays in the fence. The user's is signed in everywhere.
agent-browser playwright-cli browser-use:
  does: opaque
  flags:
    --cdp --cdp-url --profile: { value: argument, does: outside }
    --auto-connect --extension: { does: outside }
  operands: [argument...]
  examples:
    agent-browser snapshot: opaque
    agent-browser --cdp 9222 click @e1: opaque outside
