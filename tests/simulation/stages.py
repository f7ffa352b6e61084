"""Casts a spell, and gives the table as it stands at each stage: being cast, waiting on a prompt, dormant, running."""

from contextlib import suppress
from random import Random

from spellclock_protocol.events import GM
from spellclock_protocol.refusal import Refusal
from spellclock_rules.table import Chance, Seating, Table
from tests.game import as_stored, check_nothing_set_aside
from tests.rules.systems.realms.test_any_design import random_design
from tests.simulation.author import Author, demo
from tests.simulation.powers import POWERS

CASTER, TARGET, FRIEND, MAP = "the-caster", "the-target", "the-friend", "the-map"
PACK_SPELL = "Clinging Tar"
PACK = """
[conditions.tarred]
modifiers = [{ stat = "speed", value = -1 }]

[[spells]]
name = "Clinging Tar"
level = 1
range = 100
time = { rounds = 2 }
steps = [{ do = "condition", condition = "tarred", duration = { rounds = 3 } }]
"""
_REAL_DICE = Seating(gm_real_dice=True)
_WAIT = {"do": "prompt", "text": "Wait.", "blocking": True}
_HOLD_UPS = [{"on": on, "then": [_WAIT]} for on in ("spell_cast", "targeted", "damaged")]
_OPTIONS = {"Contingency": {"companion": "Haste"}, "Teleport": {"waystone": "Far Stone"}}
_OPTIONS["Greater Teleport"] = {"map": "main", "column": 5, "row": 5}
_MOST_COMMANDS = 40
_REALMS_DESIGNS = 60


class Run:
    """A table without a server. Whatever the engine sets aside or skips is an error here."""

    def __init__(self, table, seed, seating=_REAL_DICE):
        self.table, self.state, self.chance, self.seating = table, table.state, Chance(seed), seating

    def do(self, op, **fields):
        outcome = self.table.decide(as_stored({"op": op, **fields}), GM, self.chance, self.seating)
        check_nothing_set_aside(outcome)
        assert not [event.facts for event in outcome.events if event.type == "step_lost"]
        return outcome.result

    def tries(self, op, **fields):
        with suppress(Refusal):
            self.do(op, **fields)
            return True
        return False

    def answer(self, id):
        prompt = self.state.prompts[id]
        assert prompt.kind != "limit", prompt.text
        choice = "done" if "done" in prompt.choices else next(iter(prompt.choices), None)
        if not self.tries("prompt.answer", prompt=id, choice=choice, numbers=dict.fromkeys(prompt.numbers, 3)):
            self.do("prompt.discard", prompt=id)

    def effects(self, *kinds):
        return self.state.oldest_first(id for id, effect in self.state.effects.items() if effect.kind in kinds)


def spells_of(system):
    """Its library, a pack's spell, and designs for what the library has no example of."""
    spells = [*Author(0, system).library, PACK_SPELL]
    if system == "eom":
        spells += [power.spell for power in POWERS.values() if isinstance(power.spell, dict)]
    if system == "realms":
        spells += [as_stored(random_design(Random(seed))) for seed in range(_REALMS_DESIGNS)]
    return spells


def _setting(system, spell, fighting, seed):
    run = Run(Table.new("Losses", system), seed, Seating())
    mage = next(one for one in demo(system) if one.get("id") == next(iter(Author(0, system).known)))
    run.do("map.add", id=MAP, name="Cellar")
    run.do("map.switch", map=MAP)
    if spell == PACK_SPELL:
        run.do("pack.add", file="tar.toml", text=PACK)
        mage |= {"spells": [PACK_SPELL]}
    run.do(**mage | {"id": CASTER, "at": [1, 1], "hp": 200, "force": True})
    run.do("creature.add", id=TARGET, name="Target", hp=150, max_hp=200, hit_dice=1, at=[2, 1], side="foes")
    run.do("creature.add", id=FRIEND, name="Friend", hp=150, max_hp=200, hit_dice=1, at=[2, 2], side="party")
    if system == "waystone" and spell == "Teleport":
        run.do("waystone.place", id="the-near-stone", name="Near Stone", at=[0, 1])
        run.do(
            "waystone.place", id="the-far-stone", name="Far Stone", at=[5, 5], map=run.do("map.add", name="Hill")["id"]
        )
    if fighting:
        run.do("combat.start", initiative={CASTER: 5, TARGET: 4, FRIEND: 3})
    run.do("effect.add", name="Hold-up", targets=[TARGET, FRIEND], caster=FRIEND, reactions=_HOLD_UPS)
    run.seating = _REAL_DICE
    return run


def _aims(run, spell):
    """Each way to aim it: at a foe, at a friend, at the ground, and at nothing."""
    needs, options = {}, _OPTIONS.get(str(spell), {}) if run.state.table.system in ("adnd_mage", "waystone") else {}
    with suppress(Refusal):
        needs = run.do("spell.needs", caster=CASTER, spell=spell, options=options)
    waits = {"trigger": {"on": "damaged", "watch": FRIEND}} if needs.get("trigger") else {}
    ground = {"squares": [[2, 2], [2, 1]][: needs["max_squares"]]} if needs.get("max_squares") else {"origin": [2, 2]}
    return [aim | waits | {"options": options} for aim in ({"targets": [TARGET]}, {"targets": [FRIEND]}, ground, {})]


def stages(system, spell, fighting, seed):
    """Pairs of a stage's name and the stored table."""
    opening, seen = _setting(system, spell, fighting, seed), set()
    for aim in _aims(opening, spell):
        run = Run(Table(opening.state.plain()), f"casting {seed}")
        if run.tries("spell.cast", caster=CASTER, spell=spell, force=True, **aim):
            yield from _follow(run, seen, "targets" in aim)


def _follow(run, seen, aimed_at_creature):
    """Only the stages that are unlike those already `seen`."""
    used = set()
    for _ in range(_MOST_COMMANDS):
        state = run.state
        prompt = min(state.prompts, default=None)
        castings, dormant = run.effects("casting"), run.effects("contingency")
        stage = "waiting" if prompt else "being cast" if castings else "dormant" if dormant else "running"
        asker = prompt and state.prompts[prompt].asker["step"]
        likeness = (
            aimed_at_creature,
            stage,
            asker and asker.get("step", asker)["do"],
            len(state.effects),
            len(state.creatures),
        )
        if likeness not in seen:
            seen.add(likeness)
            yield stage, state.plain()
        if prompt:
            run.answer(prompt)
        elif castings and state.combat:
            run.do("turn.next")
        elif castings:
            run.do("time.advance", seconds=max(1, (state.effects[castings[0]].ends or 0) - state.clock.seconds))
        elif dormant:
            run.do("effect.fire", effect=dormant[0], creature=TARGET)
        elif not _use_a_power(run, used):
            return


def uses(run):
    """The commands that might use what is running."""
    for op, power in POWERS.items():
        if op in run.table.rules.commands:
            fields = {name: {"mage": CASTER}.get(value, TARGET) for name, value in _creatures_in(power).items()}
            for id in run.effects("effect", "casting"):
                if run.state.effects[id].magic:
                    yield op, power.fields | fields | {"effect": id, "force": True}


def _creatures_in(power):
    return {name: value for name, value in power.fields.items() if name in ("creature", "target")}


def _use_a_power(run, used):
    for op, fields in uses(run):
        if op not in used and run.tries(op, **fields):
            used.add(op)
            return True
    return False
