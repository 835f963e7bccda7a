"""The settings whose built-in values we chose, where the game's design gives none. `show` marks them."""

from rogueboard.systems.souls.settings import SOULS_KEYS

_OUR_ABILITIES = (
    *("blooming-chaos", "eternal-night", "hourai-elixir", "wheel-of-misfortune", "zombie-fairy", "missing-power"),
    *("fluster-escape", "queen-of-bubble", "miracle-fruit", "closed-eye", "purifying-fan", "lunatic-red-eyes"),
    *("peerless-wind-god", "abyss-nova", "phoenix-feathers", "third-eye", "keystone-quake", "taiyi-true-fire"),
    *("night-sparrows-song", "gassing-garden", "green-eyed-monster", "wall-passing", "reverse-hierarchy"),
    *("herald-of-spring", "light-refraction"),
)
CHOSEN_DEFAULTS = (
    *("theme", "enemies.*", "champions.*", "allow_enemies_with_boss", "mods.*"),
    "title",
    "description",
    "max_turns",
    "expect*",
    "rules.*",
    "terrain.*",
    "enemy.*.look",
    "bots.*",
    "chess.*",
    "boss.taunts.*",
    *(f"boss.{key}" for key in ("title", "summary", "colour", "entrance", "defeat", "second_phase.*")),
    "boss.bad_move_costs",
    "spells.*",
    *(f"duel.{key}" for key in ("training", "stand_in", "resolve", "persistent_wounds", "attacker_bonus", "seconds")),
    *(f"duel.{key}" for key in ("width", "height", "apart", "buffer", "defense_scale", "blockstun", "parry_rearm")),
    *(f"duel.{key}" for key in ("overdraft", "air_attack_speed", "combo", "protection")),
    *(f"fighter.*.{key}" for key in ("speed", "size", "jump_*", "on_*")),
    *(
        f"move.*.{key}"
        for key in ("look", "active", "reach", "bottom", "top", "travel", "hitstun", "knockback", "*speed")
    ),
    *(f"move.{key}.*" for key in ("dodge", "flask", "short-sword", "lance", "hammer", "rapier", "*-cut", "dart")),
    *(
        f"move.{key}.{part}"
        for key in ("sacred-flame", "diagonal-warp", "kings-sword")
        for part in ("startup", "recovery")
    ),
    "move.royal-decree.*",
    "duelist.*",
    *(f"{key}.*" for key in SOULS_KEYS),
    "character.*.price",
    "ability.*.cost",
    "ability.*.look",
    "ability.chaineater.effects.1.limit",
    "ability.four-of-a-kind.effects.1.limit",
    *(f"ability.{key}.*" for key in _OUR_ABILITIES),
)
