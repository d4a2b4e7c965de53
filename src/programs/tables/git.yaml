git: { handler: git, does: opaque, subcommands: { push: { does: publish } } }
