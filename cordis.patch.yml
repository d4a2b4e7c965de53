# A patch replaces a row's whole config, so the stock presets are repeated.
# Ours follows workspace-write, because the first preset that matches DSH's defaults becomes the default.
- id: permission
  config:
    presets:
      read-only: { sandbox: read-only, approval: ask }
      workspace-write: { sandbox: workspace-write, approval: ask }
      auto-approval:
        sandbox: workspace-write
        approval: ask
        name: Auto Approval
        description: Workspace Write, plus your trusted areas. Harmless calls pass and the rest asks you.
      danger-full-access: { sandbox: danger-full-access, approval: never }

- insert:
    - id: auto-approval
      name: dsh-auto-approval
