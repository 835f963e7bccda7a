"""The Lorekeeper and the Ash Sister: hearing them, wronging them, and what comes of that."""

from rogueboard.scenarios.souls.journey import FRAGMENT, Journey
from rogueboard.scenarios.souls.memory import counts, sets
from rogueboard.scenarios.souls.page import Choice
from rogueboard.scenarios.souls.place import Place
from rogueboard.scenarios.souls.story import LOREKEEPER, SISTER, STORY

CHAPTER = "the-first-entry"  # What the Memory Fragment holds


def add_doors(camp: Place) -> None:
    journey = camp.journey
    for npc, person in STORY.npc.items():
        visit, talk = f"Visit {person.name}", STORY.talk(npc, journey.floor)
        if npc == LOREKEEPER and journey.haunted:
            camp.door(Choice(npc, visit, "His lamp is burning white."), "haunt")
        elif talk and npc not in journey.killed and not (npc == SISTER and journey.betrayed):
            camp.door(Choice(npc, visit, "" if talk in journey.lore else "Has something to tell you."), "room", npc)


def room(journey: Journey) -> Place:
    npc = journey.subject
    person, talk = STORY.npc[npc], STORY.talk(npc, journey.floor) or ""
    place = Place(journey, person.title, [person.text], npc)
    place.door(Choice("talk", "Talk again" if talk in journey.lore else "Talk", STORY.lore[talk].title), "talk", talk)
    if npc == LOREKEEPER and FRAGMENT in journey.keepsakes:
        place.offer(Choice("fragment", "Give him the Memory Fragment", "It holds a lost chapter."), _give_fragment)
    if npc == SISTER:
        gain, question = f"Steal her ember: {journey.prices.betrayal:,} Ashlight.", "Betray her? It cannot be undone."
        place.offer(Choice("betray", "Betray her", gain, confirm=question), _betray)
    gain = f"{journey.prices.murder + journey.prices.betrayal * (npc == SISTER):,} Ashlight."
    question = f"Kill {person.name}? It cannot be undone."
    return place.offer(Choice("kill", f"Kill {person.name}", gain, confirm=question), _kill, npc).way_back()


def _give_fragment(journey: Journey) -> None:
    journey.keepsakes.remove(FRAGMENT)
    journey.write_down(CHAPTER)
    journey.go("talk", CHAPTER)


def talk(journey: Journey) -> Place:
    entry = STORY.lore[journey.subject]
    place = Place(journey, entry.title, [entry.lines[journey.line]], entry.npc, STORY.npc[entry.npc].title)
    if journey.line + 1 == len(entry.lines):
        return place.offer(Choice("next", "Go on"), _hear_out)
    known = journey.subject in journey.lore
    place.offer(Choice("next", "Go on"), _listen)
    return place.offer(Choice("skip", "Skip", "You know this already." if known else "It will be noticed."), _skip)


def _listen(journey: Journey) -> None:
    journey.line += 1


def _hear_out(journey: Journey) -> None:
    journey.write_down(journey.subject)
    journey.go("room", STORY.lore[journey.subject].npc)


def _skip(journey: Journey) -> None:
    if journey.subject not in (*journey.lore, *journey.skipped):
        journey.skipped.append(journey.subject)
        journey.teach(counts("dialogue_skipped"))
    journey.go("room", STORY.lore[journey.subject].npc)


def _betray(journey: Journey) -> None:
    journey.betrayed = journey.haunted = True
    journey.ashlight += journey.prices.betrayal
    journey.teach(sets("betrayed_ash_sister", True))
    journey.go("deed", SISTER, STORY.npc[SISTER].betray)


def _kill(journey: Journey, npc: str) -> None:
    if npc == SISTER:
        _betray(journey)
    journey.killed.append(npc)
    journey.ashlight += journey.prices.murder
    journey.teach(counts("npcs_killed"))
    journey.go("deed", npc, STORY.npc[npc].kill)


def deed(journey: Journey) -> Place:
    return Place(journey, STORY.npc[journey.subject].title, []).door(Choice("next", "Go on"), "camp")


def haunt(journey: Journey) -> Place:
    place = Place(journey, "The Lorekeeper's room", [STORY.scene["haunt"]], boss=SISTER)
    place.door(Choice("fight", f"Fight {STORY.boss[SISTER].name}", f"Death {journey.stakes}."), "fight", SISTER)
    question = "Shut her away for this run, with her ring and any lore that she has burnt?"
    place.offer(Choice("skip", "Bar the door", "The room will be as it was.", confirm=question), _bar_door)
    return place.way_back()


def _bar_door(journey: Journey) -> None:
    journey.haunted = False
    journey.go("camp")
