"""The members of each exported class that users may rely on. The reference shows these, and hides the rest."""

PUBLIC_MEMBERS = {
    "rogueboard.Ability": "cost key look price rule title trigger",
    "rogueboard.Ablation": "bots changes games metric parts rows scenario seconds seed settings source to_dict",
    "rogueboard.Action": "character promotion source spell target",
    "rogueboard.Campaign": (
        "begin cleared copy current difficulty digest finish outcome play recruits replay save seed settings stage "
        "stages"
    ),
    "rogueboard.Cause": "event source target when words",
    "rogueboard.Character": "abilities emblem key moves name piece tags",
    "rogueboard.Choice": "available confirm key",
    "rogueboard.Comparison": (
        "after before bots changes difference differences differing_settings early elo games metric rows scenario "
        "seconds seed settings source to_dict verdict"
    ),
    "rogueboard.Death": "causes event name step tile",
    "rogueboard.Duel": (
        "copy digest entities fighter finish frame habits outcome play replay save seat seats seed settings tick"
    ),
    "rogueboard.DuelReplay": "film outcome save seed settings verify",
    "rogueboard.Estimate": "high low value",
    "rogueboard.Event": (
        "ability amount cause character hp kind name other other_name side source target tiles title unit"
    ),
    "rogueboard.Expectations": "bots changes findings games rows scenario seconds seed settings source to_dict verdict",
    "rogueboard.Fighter": (
        "age busy buttons charge cooldown flasks health height hitbox hurtbox id kind marks move piece side stamina "
        "state width x y"
    ),
    "rogueboard.Frame": "fighters frames_left health number outcome phase riddle shots",
    "rogueboard.Game": (
        "at can_undo chance_to_miss copy digest duel entities exposes_king fen fighter highlighted history "
        "legal_actions odds outcome pgn play preview replay resign san save scene seed settings step suggest tags "
        "telegraphs tick to_move turn undo units watch"
    ),
    "rogueboard.Happening": "amount cause fighter frame kind move other words x y",
    "rogueboard.Health": "hp",
    "rogueboard.Hitbox": "height width",
    "rogueboard.ImageRenderer": "save show",
    "rogueboard.Interrupted": "published result",
    "rogueboard.Matrix": "bots changes games pairings rows scenario seconds seed settings source steps to_dict",
    "rogueboard.Outcome": "reason winner",
    "rogueboard.Page": "boss choices sheet text title",
    "rogueboard.Position": "tile x y",
    "rogueboard.Question": "ability kind target tile",
    "rogueboard.Renderer": "show",
    "rogueboard.Replay": "deaths outcome save scenes seed settings verify watch",
    "rogueboard.Run": (
        "choose copy digest duel leave_fight leaving_is_death outcome page play replay save seed settings step"
    ),
    "rogueboard.Scene": "highlighted stage status telegraphs units",
    "rogueboard.Spot": "character corner side tile",
    "rogueboard.Summary": (
        "abilities bots bosses_beaten career changes deaths digest distinct_games enemies_killed events games "
        "history losses outcomes pieces_lost rates rows scenario seconds seed settings source stages stages_cleared "
        "steps table to_dict turns wins_on_time workers"
    ),
    "rogueboard.Sweep": "bots changes games metric points rows scenario seconds seed settings source to_dict",
    "rogueboard.Telegraph": "attack target tiles unit",
    "rogueboard.TerminalRenderer": "show",
    "rogueboard.Timing": "bots changes games scenario seed to_dict",
    "rogueboard.Tuning": (
        "best bots changes confirm_games confirmation confirmed file games high low metric reached rows scenario "
        "seconds seed settings source to_dict tries verdict"
    ),
    "rogueboard.Unit": "character charges energy height held hp id kind marks side tile tiles width wounds x y",
    "rogueboard.mod.Health": "hp",
    "rogueboard.mod.Mod": "blocks bot evaluates event forbids name on_move on_removal processor renderer system",
}
