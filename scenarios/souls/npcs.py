"""The menus for visiting the characters at a camp: talking to them, betraying them and killing them."""

from rogueboard.scenarios.souls.memory import increment_field, record_betrayal
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import FRAGMENT, RunState
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Choice

FRAGMENT_ENTRY = "the-first-entry"  # What the Memory Fragment holds


def add_npc_links(camp: MenuNode) -> None:
    """Add to a camp's menu a visit to each character who is on this floor."""
    run = camp.run
    for npc, person in STORY.npc.items():
        visit, talk = f"Visit {person.name}", STORY.talk(npc, run.floor)
        if run.is_room_haunted(npc):
            camp.add_link(Choice(npc, visit, "His lamp is burning white."), "haunt")
        elif talk and npc not in run.killed and not (person.betray and run.betrayed):
            camp.add_link(Choice(npc, visit, "" if talk in run.lore else "Has something to tell you."), "room", npc)


def room_menu(run: RunState) -> MenuNode:
    """Return the menu of a character's room."""
    npc = run.subject
    person, talk = STORY.npc[npc], STORY.talk(npc, run.floor) or ""
    menu = MenuNode(run, person.title, [person.text], npc)
    menu.add_link(Choice("talk", "Talk again" if talk in run.lore else "Talk", STORY.lore[talk].title), "talk", talk)
    if person.reads_fragment and FRAGMENT in run.keepsakes:
        menu.offer(Choice("fragment", "Give him the Memory Fragment", "It holds a lost chapter."), _give_fragment)
    reward = run.prices.murder
    if person.betray:
        reward += run.prices.betrayal
        gain, question = f"Steal her ember: {run.prices.betrayal:,} Ashlight.", "Betray her? It cannot be undone."
        menu.offer(Choice("betray", "Betray her", gain, confirm=question), _betray, npc)
    gain = f"{reward:,} Ashlight."
    question = f"Kill {person.name}? It cannot be undone."
    return menu.offer(Choice("kill", f"Kill {person.name}", gain, confirm=question), _kill, npc).add_back_link()


def _give_fragment(run: RunState) -> None:
    """Trade the Memory Fragment for its journal entry, and begin the talk that tells it."""
    run.keepsakes.remove(FRAGMENT)
    run.add_lore(FRAGMENT_ENTRY)
    run.go("talk", FRAGMENT_ENTRY)


def talk_menu(run: RunState) -> MenuNode:
    """Return the present line of a talk, with the choices to go on or to skip the rest."""
    entry = STORY.lore[run.subject]
    menu = MenuNode(run, entry.title, [entry.lines[run.line]], entry.npc, STORY.npc[entry.npc].title)
    if run.line + 1 == len(entry.lines):
        return menu.offer(Choice("next", "Go on"), _finish_talk)
    known = run.subject in run.lore
    menu.offer(Choice("next", "Go on"), _next_line)
    return menu.offer(Choice("skip", "Skip", "You know this already." if known else "It will be noticed."), _skip)


def _next_line(run: RunState) -> None:
    """Advance the dialogue by one line."""
    run.line += 1


def _finish_talk(run: RunState) -> None:
    """Add the talk to the journal, and go back to the room."""
    run.add_lore(run.subject)
    run.go("room", STORY.lore[run.subject].npc)


def _skip(run: RunState) -> None:
    """Leave a talk. Skipping one that the player has not heard counts against them, once."""
    if run.subject not in (*run.lore, *run.skipped):
        run.skipped.append(run.subject)
        run.update_memory(increment_field("dialogue_skipped"))
    run.go("room", STORY.lore[run.subject].npc)


def _betray(run: RunState, npc: str) -> None:
    """Pay the player for betraying the character, who then haunts the camp."""
    run.betrayed = run.haunted = True
    run.ashlight += run.prices.betrayal
    run.update_memory(record_betrayal)
    run.go("deed", npc, STORY.npc[npc].betray)


def _kill(run: RunState, npc: str) -> None:
    """Pay the player for killing the character. If the character can be betrayed, this is a betrayal too."""
    if STORY.npc[npc].betray:
        _betray(run, npc)
    run.killed.append(npc)
    run.ashlight += run.prices.murder
    run.update_memory(increment_field("npcs_killed"))
    run.go("deed", npc, STORY.npc[npc].kill)


def deed_menu(run: RunState) -> MenuNode:
    """Return the page that follows a betrayal or a killing. Its text is the run's `news`."""
    return MenuNode(run, STORY.npc[run.subject].title, []).add_link(Choice("next", "Go on"), "camp")


def haunt_menu(run: RunState) -> MenuNode:
    """Return the menu of the haunted room, where the hidden boss can be fought or shut away."""
    boss = next(key for key, each in STORY.boss.items() if each.haunts)
    host = next(person for person in STORY.npc.values() if person.haunted_room)
    menu = MenuNode(run, f"{host.title}'s room", [STORY.scene["haunt"]], boss=boss)
    menu.add_link(Choice("fight", f"Fight {STORY.boss[boss].name}", f"Death {run.stakes}."), "fight", boss)
    question = "Shut her away for this run, with her ring and any lore that she has burnt?"
    menu.offer(Choice("skip", "Bar the door", "The room will be as it was.", confirm=question), _bar_door)
    return menu.add_back_link()


def _bar_door(run: RunState) -> None:
    """End the haunting for this run, without a fight."""
    run.haunted = False
    run.go("camp")
