# Coding agents. One started from a call can do anything that the call can, without being asked.

dsh:
  info: --help -h --version -V
  does: protected
  style: plain
  operands: [text...]
  examples:
    dsh --version: none
    dsh plugin --profile web remove dsh-auto-approval: protected
    npx @deepseek-ai/dsh web: opaque protected

dsh-auto-approval:
  info: --help -h --version -V
  worst: protected
  subcommands:
    check explain doctor help: { does: opaque, style: plain, operands: [text...] }
    "*": { does: protected, style: plain, operands: [text...] }
  examples:
    dsh-auto-approval explain -- rm -r src: opaque
    dsh-auto-approval trust {OUT}: protected

claude claude-code codex gemini gemini-cli qwen opencode aider amp cursor-agent copilot crush kimi droid cline kiro-cli auggie:
  does: [opaque, outside]
  flags:
    # Some read a project's settings before they look at their flags.
    --help -h --version: { instead: opaque }
    ? >-
      --dangerously-skip-permissions --dangerously-bypass-approvals-and-sandbox --dangerously-allow-all --yolo --allow-all-tools
      --yes-always
    : { does: system }
    --permission-mode --sandbox --approval-mode: { value: text, match: { "bypassPermissions danger-full-access yolo": system } }
  operands: [argument...]
  subcommands:
    help doctor: &look { does: opaque, operands: [text...] }
    login logout auth setup-token: { does: secret, style: plain, operands: [text...] }
    mcp plugin plugins extensions config:
      subcommands:
        list ls: *look
        "*": &change { does: system, style: plain, operands: [text...] }
    install update upgrade: *change
  examples:
    codex --version: opaque
    claude mcp list: opaque
    codex exec 'fix the tests': opaque outside
    claude --dangerously-skip-permissions: opaque outside system
    claude mcp add tool ./tool.sh: system
