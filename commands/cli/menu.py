"""Every command, so that `--help` can list them without importing one."""

# For each heading of the help: a command's name, its module, and a line about it.
# Those in `entries` are made from the ledger's decisions.
COMMANDS = {
    "Start": [
        ("demo", "admin.demo", "Build an example campaign and show it off."),
        ("init", "write.setup", "Start a campaign."),
        ("games", "write.setup", "List the games, or one game's actions."),
        ("rules", "read.rules", "Show or set house rules, and add homebrew."),
        ("completion", "shell.completion", "Set up Tab completion for bash, zsh or fish."),
    ],
    "Record play": [
        ("do", "write.entries", "Take one of the game's actions."),
        ("choose", "write.entries", "Answer a choice that a roll has left waiting."),
        ("character", "write.entries", "Add, rename or retire a character, or mark one away."),
        ("set", "write.entries", "Set stats to given values."),
        ("adjust", "write.entries", "Raise or lower stats."),
        ("stat", "write.entries", "Say how a stat is shown, bounded and seen."),
        ("give", "write.entries", "Put a thing on a sheet."),
        ("take", "write.entries", "Take a thing off a sheet."),
        ("transfer", "write.entries", "Move a stat or a thing between sheets."),
        ("condition", "write.entries", "Add or remove a condition."),
        ("faction", "write.entries", "Add or rename a faction."),
        ("standing", "write.entries", "Raise or lower standing with a faction."),
        ("project", "write.entries", "Add, tick, edit, abandon or reopen a project."),
        ("thread", "write.entries", "Open or resolve a complication, debt or hook."),
        ("note", "write.entries", "Write something down."),
        ("reveal", "write.entries", "Make a secret entry public."),
        ("odds", "read.odds", "An action's exact chances, before rolling."),
        ("run", "write.run", "Run a file of commands, all or none."),
        ("shell", "shell.loop", "Keep the campaign open at a prompt."),
    ],
    "Time": [
        ("session", "write.entries", "Mark the start of a sitting."),
        ("open", "write.entries", "Open a downtime period for everyone."),
        ("grant", "write.entries", "Give someone more of this period."),
        ("close", "write.entries", "Close the period."),
        ("advance", "write.entries", "Let time pass between periods."),
        ("schedule", "read.schedules", "Rent, wages and clocks that run as time passes."),
    ],
    "Look": [
        ("status", "read.status", "The GM's screen: who can act, and what waits."),
        ("sheet", "read.sheets", "Character sheets."),
        ("projects", "read.lists", "Projects, and who contributed what."),
        ("factions", "read.lists", "Standing with each faction."),
        ("threads", "read.lists", "Complications, debts and hooks."),
        ("timeline", "read.timeline", "Who is doing what on which days."),
    ],
    "History": [
        ("why", "read.why", "The entries that add up to a number."),
        ("log", "read.history", "List entries."),
        ("show", "read.history", "One entry in full."),
        ("replay", "read.history", "Tell a sitting again, entry by entry."),
        ("diff", "read.history", "What changed between two points."),
    ],
    "Correct": [
        ("undo", "write.corrections", "Take back the newest entry."),
        ("redo", "write.corrections", "Put back what undo took."),
        ("void", "write.corrections", "Strike out an entry of any age."),
        ("amend", "write.corrections", "Change an entry of any age."),
    ],
    "Trust": [
        ("verify", "admin.trust", "Check that history is whole and unedited."),
        ("seal", "admin.trust", "Print a token that fixes history up to now."),
        ("audit", "read.audit", "Overrides, corrections, second rolls and dice."),
        ("backup", "admin.trust", "Make a verified copy."),
        ("salvage", "admin.salvage", "Get the good entries out of a damaged campaign or archive."),
        ("merge", "write.merge", "Join a copy that has gone its own way."),
        ("rebuild", "admin.trust", "Remake the caches."),
    ],
    "Out and in": [
        ("export", "read.export", "Write a workbook, a page, CSV files or an archive."),
        ("import", "write.imports", "Bring in a roster, a sheet of actions, or pilots."),
        ("restore", "admin.restore", "Make a campaign from an archive."),
    ],
}
MODULES = {name: module for section in COMMANDS.values() for name, module, _ in section}
