"""The commands that every game has. A game may replace one with a subclass."""

from ledger.decision import Decision
from ledger.decisions import calendar, characters, factions, projects, setup, sheets, story

CORE: tuple[type[Decision], ...] = (
    setup.Init,
    setup.SetRules,
    setup.AddRules,
    characters.AddCharacter,
    characters.RenameCharacter,
    characters.SetPlayer,
    characters.RetireCharacter,
    sheets.SetStats,
    sheets.AdjustStats,
    sheets.Give,
    sheets.Take,
    sheets.Transfer,
    sheets.AddCondition,
    sheets.RemoveCondition,
    factions.AddFaction,
    factions.RenameFaction,
    factions.AdjustStanding,
    projects.AddProject,
    projects.TickProject,
    projects.EditProject,
    projects.AbandonProject,
    projects.ReopenProject,
    story.AddThread,
    story.ResolveThread,
    story.Note,
    story.Choose,
    story.Reveal,
    calendar.StartSession,
    calendar.Open,
    calendar.Close,
    calendar.Advance,
    calendar.Grant,
)
