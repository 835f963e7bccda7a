"""The members of classes that users may rely on. The reference shows these, and hides the rest.

A key is an exported class, or the function or member through which users reach a class that is not exported. The name
of such a class stays internal. List `__init__` if users call a class, and `__init_subclass__` if they subclass it.
"""

import inspect
import re
import sys
from typing import Any, get_args, get_type_hints

import rogueboard as rb

PUBLIC_MEMBERS = {
    "rogueboard.Ability": "cost key look owners price rule title trigger",
    "rogueboard.Ablation": "bots changes games metric parts rows scenario seconds seed settings source to_dict",
    "rogueboard.RunAblation": "bots changes games metric parts rows scenario seconds seed settings to_dict whole",
    "rogueboard.RunAblation.parts": "gains games kind name price title verdict",
    "rogueboard.Ablation.parts": "changed_games differences name sides skill_check verdict",
    "rogueboard.Action": "character mod_action piece promotion source spell target",
    "rogueboard.Audit": "bots changes clean findings games rows scenario searched seconds seed settings source to_dict",
    "rogueboard.Campaign": (
        "begin carry_over cleared copy current difficulty digest finish outcome play recruits relics replay save seed "
        "settings stage stages"
    ),
    "rogueboard.Cause": "event source target when words",
    "rogueboard.Character": "abilities emblem key look moves name piece tags",
    "rogueboard.Choice": "available confirm key",
    "rogueboard.Comparison": (
        "after before bots changes difference differences differing_settings early elo games metric rows scenario "
        "seconds seed settings skill_check source to_dict verdict"
    ),
    "rogueboard.Comparison.skill_check": "differs games strong weak",
    "rogueboard.Death": "causes event name step tile",
    "rogueboard.Duel": (
        "copy digest entities fighter finish frame habits outcome play replay save seat seats seed settings tick"
    ),
    "rogueboard.Duel.habits": "attacks dodge_left dodge_right items",
    "rogueboard.DuelReplay": "film outcome save seed settings verify",
    "rogueboard.Estimate": "high low value",
    "rogueboard.Event": (
        "ability amount cause character hp kind label name other other_label other_name side source target tiles"
        " title unit"
    ),
    "rogueboard.Expectations": "bots changes findings games rows scenario seconds seed settings source to_dict verdict",
    "rogueboard.Fighter": (
        "age busy buttons charge cooldown flasks health height hitbox hurtbox id kind kit marks move piece side "
        "stamina state width x y"
    ),
    "rogueboard.Finding": (
        "difficulty evidence game kind position position_file proved replay replay_file sentence stage tiles"
    ),
    "rogueboard.Frame": "fighters frames_left health number outcome phase riddle shots",
    "rogueboard.Game": (
        "at can_undo chance_to_miss copy digest duel entities exposes_king fen fighter highlighted history "
        "legal_actions odds outcome pgn play policy preview replay resign san save scene seed settings step suggest "
        "tags telegraphs tick to_move turn undo units watch"
    ),
    "rogueboard.Game.history": "action san side",
    "rogueboard.Generation": (
        "bots changes curve file games rating rejected rows scenario seconds seed settings source target text to_dict"
    ),
    "rogueboard.Happening": "amount cause fighter frame kind move other words x y",
    "rogueboard.Health": "hp",
    "rogueboard.Hitbox": "height width",
    "rogueboard.ImageRenderer": "__init__ save show",
    "rogueboard.Interrupted": "published result",
    "rogueboard.Matrix": "bots changes games pairings rows scenario seconds seed settings source steps to_dict",
    "rogueboard.Outcome": "reason winner",
    "rogueboard.Page": "boss choices sheet text title",
    "rogueboard.Page.sheet": "levels",
    "rogueboard.PlayerRating": "beyond games moves note players rating rows to_dict warnings",
    "rogueboard.PlayerRating.players": "beyond games moves name rating",
    "rogueboard.Position": "tile x y",
    "rogueboard.Question": "__init__ ability kind target tile",
    "rogueboard.Rating": (
        "beyond bots changes curve games hardest rating rows scenario seconds seed settings side source stages to_dict"
    ),
    "rogueboard.Rating.curve": "draws games rating seed timeouts wins",
    "rogueboard.Rating.stages": "beyond curve note rating stage title",
    "rogueboard.Renderer": "show",
    "rogueboard.Replay": "deaths outcome save scenes seed settings verify watch",
    "rogueboard.RogueRun": (
        "begin copy current digest finish legal_actions outcome phase play replay resign save seed settings skip "
        "suggest take view"
    ),
    "rogueboard.RogueRun.finish": "joined lost moves node promoted reason result returned slain title",
    "rogueboard.RogueRun.view": "army battles ending nodes offers path phase picks relics step steps ways",
    "rogueboard.Run": (
        "choose copy digest duel leave_fight leaving_is_death outcome page play replay save seed settings step"
    ),
    "rogueboard.Scene": "abilities_of highlighted stage status telegraphs units",
    "rogueboard.Scene.stage": "abilities boss characters goal height terrain title walls width",
    "rogueboard.Scene.status": (
        "auras check countdowns counters gaps goals marked markers pockets points question returning slams turn"
    ),
    "rogueboard.Spot": "character corner side tile",
    "rogueboard.Suggestions": (
        "bots changes easier games harder metric rows scenario seconds seed settings source to_dict tried wins"
    ),
    "rogueboard.Suggestions.easier": "after before changes difference sentence",
    "rogueboard.Summary": (
        "abilities boards_passed bots bosses_beaten career changes deaths digest distinct_games enemies_killed events "
        "games history losses outcomes pieces_lost rates relics_held route rows scenario seconds seed settings source "
        "stages stages_cleared steps table to_dict turns wins_on_time workers"
    ),
    "rogueboard.Summary.career": "ends wins",
    "rogueboard.Sweep": "bots changes games metric points rows scenario seconds seed settings source to_dict",
    "rogueboard.Sweep.points": "changes estimates",
    "rogueboard.Telegraph": "ability attack push target tiles unit",
    "rogueboard.TerminalRenderer": "show",
    "rogueboard.Timing": (
        "bots changes comparison decisions_per_second games latency_us noise scenario seed sides_us systems_us "
        "thinking_us ticks_per_second to_dict warnings"
    ),
    "rogueboard.Tuning": (
        "best bots changes confirm_games confirmation confirmed edits file games high low metric reached rows "
        "scenario seconds seed settings source to_dict tries verdict"
    ),
    "rogueboard.Tuning.best": "changes",
    "rogueboard.Tuning.edits": "after bot changes metric sentence",
    "rogueboard.Unit": (
        "abilities armour character charges cooldowns energy height held hp id kind marks side tile tiles width "
        "wounds x y"
    ),
    "rogueboard.envs.aec_env": "action_space buttons close decode encode features game metadata render reset step",
    "rogueboard.envs.gym_env": (
        "action_masks action_space buttons close decode encode features game metadata render reset step"
    ),
    "rogueboard.envs.parallel_env": "action_space buttons close decode encode features game metadata render reset step",
    "rogueboard.envs.vector_env": (
        "action_masks action_space buttons close decode encode features game metadata num_envs render reset step"
    ),
    "rogueboard.mod.Component": "__init_subclass__",
    "rogueboard.mod.Health": "hp",
    "rogueboard.mod.Keys": "__init_subclass__",
    "rogueboard.mod.Mod": (
        "__init__ action blocks bot enemy estimates evaluates event forbids lacks_material name offers on_capture "
        "on_move on_promotion on_removal permits piece plays processor renderer shields system"
    ),
    "rogueboard.mod.State": "__init_subclass__",
}

# Users may rely on a class being a subclass of these. The last four are Gymnasium's and PettingZoo's interfaces.
PUBLIC_BASES = {*rb.__all__, "KeyboardInterrupt", "Env", "VectorEnv", "AECEnv", "ParallelEnv"}


def public_classes(name: str, export: Any) -> dict[str, type]:
    """Return the export if it is a class, and the classes that are reached through it, by their keys above."""
    if not inspect.isclass(export):
        return {name: _class_in(get_type_hints(export)["return"])} if name in PUBLIC_MEMBERS else {}
    members = [member for member in PUBLIC_MEMBERS.get(name, "").split() if f"{name}.{member}" in PUBLIC_MEMBERS]
    return {name: export} | {f"{name}.{member}": _class_in(_annotation(export, member)) for member in members}


def public_bases(cls: type) -> list[str]:
    """Return the names of the class's public base classes."""
    return [base.__name__ for base in cls.__mro__[1:] if base.__name__ in PUBLIC_BASES]


def unpacked_keywords(function: Any) -> list[str]:
    """Return the keywords that a function takes as `**options: Unpack[Options]`."""
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD:
            return [keyword for options in get_args(parameter.annotation) for keyword in get_type_hints(options)]
    return []


def _annotation(cls: type, member: str) -> Any:
    """Return the type of a method's result, of a field, or of an attribute that is annotated where it is assigned."""
    if inspect.isfunction(method := getattr(cls, member, None)):
        return get_type_hints(method)["return"]
    if assigned := re.search(rf"\bself\.{member}: (.+?) =", inspect.getsource(cls)):
        return eval(assigned[1], vars(sys.modules[cls.__module__]))
    return get_type_hints(cls)[member]


def _class_in(annotation: Any) -> type:
    """Return `T`, given `T`, `list[T]` or `T | None`."""
    return _class_in(get_args(annotation)[0]) if get_args(annotation) else annotation
