"""Every command, so that the help can list them without importing one."""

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
        ("split", "write.entries", "Share out an amount evenly."),
        ("trade", "write.entries", "Swap things and amounts, in one entry."),
        ("buy", "write.entries", "Pay for a thing, and put it on a sheet."),
        ("sell", "write.entries", "Give up a thing for a price."),
        ("shop", "read.shop", "What is for sale, at what price."),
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
        ("options", "read.options", "What a character can do now, and why not the rest."),
        ("projects", "read.lists", "Projects, and who contributed what."),
        ("factions", "read.lists", "Standing with each faction."),
        ("threads", "read.lists", "Complications, debts and hooks."),
        ("timeline", "read.timeline", "Who is doing what on which days."),
    ],
    "History": [
        ("recap", "read.recap", "A sitting as a message for the group's chat."),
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
        ("correct", "write.correction_files", "Make a file of corrections, judged as one."),
    ],
    "Players": [
        ("request", "write.requests", "Ask for a decision, which waits for the GM."),
        ("requests", "write.requests", "List what waits for the GM."),
        ("approve", "write.requests", "Decide a request now, and roll."),
        ("reject", "write.requests", "Turn a request down, with a reason."),
        ("withdraw", "write.requests", "Take back a request."),
        ("accept", "write.requests", "Accept an offer of a trade, for a player."),
        ("agree", "write.requests", "Agree to a request's new cost, for a player."),
        ("serve", "admin.serve", "Serve the campaign to phones and browsers."),
        ("invite", "admin.members", "Make a sign-in link, or a token for a bot."),
        ("members", "admin.members", "List or remove those who can sign in."),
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
# What a week of play needs, in the order that it comes. `--help` lists these alone.
WEEKLY = (
    *("init", "character", "open", "options", "do", "adjust"),
    *("close", "status", "sheet", "why", "undo", "serve"),
)
LINES = {name: line for section in COMMANDS.values() for name, _, line in section}
