git: { handler: git, does: opaque, subcommands: { push: { does: publish } }, examples: { git push: publish } }
