"""The Lorekeeper and the Ash Sister: hearing them, wronging them, and what comes of that."""

from rogueboard.scenarios.souls.memory import increment_field, set_field
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import FRAGMENT, RunState
from rogueboard.scenarios.souls.story import LOREKEEPER, SISTER, STORY
from rogueboard.scenarios.souls.view import Choice

FRAGMENT_ENTRY = "the-first-entry"  # What the Memory Fragment holds


def add_npc_links(camp: MenuNode) -> None:
    journey = camp.journey
    for npc, person in STORY.npc.items():
        visit, talk = f"Visit {person.name}", STORY.talk(npc, journey.floor)
        if npc == LOREKEEPER and journey.haunted:
            camp.add_link(Choice(npc, visit, "His lamp is burning white."), "haunt")
        elif talk and npc not in journey.killed and not (npc == SISTER and journey.betrayed):
            camp.add_link(Choice(npc, visit, "" if talk in journey.lore else "Has something to tell you."), "room", npc)


def room_menu(journey: RunState) -> MenuNode:
    npc = journey.subject
    person, talk = STORY.npc[npc], STORY.talk(npc, journey.floor) or ""
    place = MenuNode(journey, person.title, [person.text], npc)
    place.add_link(
        Choice("talk", "Talk again" if talk in journey.lore else "Talk", STORY.lore[talk].title), "talk", talk
    )
    if npc == LOREKEEPER and FRAGMENT in journey.keepsakes:
        place.offer(Choice("fragment", "Give him the Memory Fragment", "It holds a lost chapter."), _give_fragment)
    if npc == SISTER:
        gain, question = f"Steal her ember: {journey.prices.betrayal:,} Ashlight.", "Betray her? It cannot be undone."
        place.offer(Choice("betray", "Betray her", gain, confirm=question), _betray)
    gain = f"{journey.prices.murder + journey.prices.betrayal * (npc == SISTER):,} Ashlight."
    question = f"Kill {person.name}? It cannot be undone."
    return place.offer(Choice("kill", f"Kill {person.name}", gain, confirm=question), _kill, npc).add_back_link()


def _give_fragment(journey: RunState) -> None:
    journey.keepsakes.remove(FRAGMENT)
    journey.add_lore(FRAGMENT_ENTRY)
    journey.go("talk", FRAGMENT_ENTRY)


def talk_menu(journey: RunState) -> MenuNode:
    entry = STORY.lore[journey.subject]
    place = MenuNode(journey, entry.title, [entry.lines[journey.line]], entry.npc, STORY.npc[entry.npc].title)
    if journey.line + 1 == len(entry.lines):
        return place.offer(Choice("next", "Go on"), _finish_talk)
    known = journey.subject in journey.lore
    place.offer(Choice("next", "Go on"), _next_line)
    return place.offer(Choice("skip", "Skip", "You know this already." if known else "It will be noticed."), _skip)


def _next_line(journey: RunState) -> None:
    journey.line += 1


def _finish_talk(journey: RunState) -> None:
    journey.add_lore(journey.subject)
    journey.go("room", STORY.lore[journey.subject].npc)


def _skip(journey: RunState) -> None:
    if journey.subject not in (*journey.lore, *journey.skipped):
        journey.skipped.append(journey.subject)
        journey.update_memory(increment_field("dialogue_skipped"))
    journey.go("room", STORY.lore[journey.subject].npc)


def _betray(journey: RunState) -> None:
    journey.betrayed = journey.haunted = True
    journey.ashlight += journey.prices.betrayal
    journey.update_memory(set_field("betrayed_ash_sister", True))
    journey.go("deed", SISTER, STORY.npc[SISTER].betray)


def _kill(journey: RunState, npc: str) -> None:
    if npc == SISTER:
        _betray(journey)
    journey.killed.append(npc)
    journey.ashlight += journey.prices.murder
    journey.update_memory(increment_field("npcs_killed"))
    journey.go("deed", npc, STORY.npc[npc].kill)


def deed_menu(journey: RunState) -> MenuNode:
    return MenuNode(journey, STORY.npc[journey.subject].title, []).add_link(Choice("next", "Go on"), "camp")


def haunt_menu(journey: RunState) -> MenuNode:
    place = MenuNode(journey, "The Lorekeeper's room", [STORY.scene["haunt"]], boss=SISTER)
    place.add_link(Choice("fight", f"Fight {STORY.boss[SISTER].name}", f"Death {journey.stakes}."), "fight", SISTER)
    question = "Shut her away for this run, with her ring and any lore that she has burnt?"
    place.offer(Choice("skip", "Bar the door", "The room will be as it was.", confirm=question), _bar_door)
    return place.add_back_link()


def _bar_door(journey: RunState) -> None:
    journey.haunted = False
    journey.go("camp")
