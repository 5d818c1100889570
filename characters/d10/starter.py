"""The skills and core levels with which a d10 campaign starts."""

from campaign.engine.words import fold
from campaign.models import Campaign, Skill
from characters.models import CoreLevel

# Name, abilities, description, common uses.
SKILLS = (
    ("Academics", "LOG", "What you have studied, and how to look up the rest.", "Knowledge & Lore, Research"),
    (
        "Acrobatics",
        "AGI",
        "Keeping control of your body on a ledge, in the air or under water.",
        "Aerobatics, Aquabatics, Balance, Tumble",
    ),
    (
        "Animal Handling",
        "INS",
        "Reading, calming, riding and caring for beasts.",
        "Animal Ken, Riding, Train Animal, Veterinary",
    ),
    (
        "Athletics",
        "STR",
        "Getting over, through or past things by muscle.",
        "Brawl, Climb, Foot Chase, Force Entry, Jump, Throw",
    ),
    (
        "Aura Control",
        "PRE SPR",
        "Hiding, damping or wielding your own aura.",
        "Aura Concealment, Aura Suppression, Maneuvers",
    ),
    (
        "Business",
        "LOG",
        "Knowing what things are worth and who runs them.",
        "Accounting, Appraise, Leadership, Politics, Society",
    ),
    (
        "Carousing",
        "INS",
        "Making friends over cups and cards, and staying upright.",
        "Gambling, Gaming, Gather Information, Resist Alcohol",
    ),
    (
        "Combat Maneuvers",
        "STR",
        "Beating a foe by leverage instead of wounds.",
        "Disarm, Grapple, Shove, Sunder, Trip",
    ),
    (
        "Counterfeit",
        "LOG",
        "Making a false paper, face or voice pass for a true one.",
        "Cryptography, Disguise, Forgery, Mimicry",
    ),
    (
        "Deception",
        "INS",
        "Leading someone to believe what is not so.",
        "Create a Diversion, Feint, Impersonate, Lie",
    ),
    (
        "Diplomacy",
        "INS PRE",
        "Winning people over in good faith.",
        "Gather Information, Make an Impression, Request",
    ),
    ("Discipline", "SPR", "Holding to your purpose under fear, pain or temptation.", ""),
    ("Escape", "AGI", "Slipping ropes, chains and tight places.", "Use or Escape Bindings, Squeeze"),
    ("Intimidation", "PRE", "Getting your way through fear.", "Coerce, Demoralize, Interrogation"),
    (
        "Intuition",
        "INS",
        "Sensing what someone means, or that something is wrong.",
        "Sense Motive, Trust Your Gut",
    ),
    (
        "Investigation",
        "INS LOG",
        "Going over a place until it gives up what is hidden.",
        "Find Traps, Search",
    ),
    (
        "Linguistics",
        "LOG",
        "Making sense of strange tongues and suspect writing.",
        "Detect Forgery, Learn a Language",
    ),
    (
        "Magecraft",
        "LOG",
        "The theory and the careful practice of magic.",
        "Ritual Rites, Spellcraft, Summoning",
    ),
    ("Medicine", "LOG", "Treating wounds, poison and disease.", "First Aid, Treat Condition"),
    (
        "Meditation",
        "SPR",
        "Stilling the mind to guide and guard what flows within.",
        "Chi Control, Mind Block, Open Pathways",
    ),
    (
        "Perception",
        "INS PRE",
        "Noticing what goes on around you.",
        "Lip Reading, Passive Observation, Scouting",
    ),
    ("Performance", "PRE", "Holding an audience with song, tale or dance.", "Perform"),
    ("Soulcraft", "SPR", "Binding souls and their power to your own.", "Chakra Binding, Soul Tethering"),
    ("Stealth", "AGI", "Going unseen and unheard.", "Conceal an Object, Hide, Sneak"),
    (
        "Survival",
        "INS",
        "Finding your way, your quarry and your supper in the wilds.",
        "Cover Tracks, Salvage Monster Parts, Sense Direction, Track",
    ),
    (
        "Thievery",
        "AGI",
        "Light fingers, for locks, traps and purses.",
        "Disable Device, Pick a Lock, Sleight of Hand",
    ),
)

CORE_LEVELS = (
    (
        "Vanguard",
        "First into danger, last to leave it.",
        "Acrobatics, Athletics, Combat Maneuvers, Discipline, Intimidation",
    ),
    (
        "Shadow",
        "At home where others are not meant to be.",
        "Counterfeit, Deception, Escape, Stealth, Thievery",
    ),
    (
        "Scholar",
        "Finds the answer, in a book or at the scene.",
        "Academics, Investigation, Linguistics, Magecraft, Medicine",
    ),
    ("Envoy", "Opens doors by being welcome.", "Business, Carousing, Diplomacy, Intuition, Performance"),
    (
        "Warden",
        "Keeps a company alive far from any road.",
        "Animal Handling, Athletics, Medicine, Perception, Survival",
    ),
    (
        "Mystic",
        "Turns inward, and finds power there.",
        "Aura Control, Discipline, Magecraft, Meditation, Soulcraft",
    ),
)


def stock(campaign: Campaign) -> None:
    skills = {}
    for name, abilities, description, uses in SKILLS:
        first, _, second = abilities.partition(" ")
        skills[name] = Skill(
            campaign=campaign,
            name=name,
            folded_name=fold(name),
            ability=first,
            second_ability=second,
            description=description,
            uses=uses,
        )
    Skill.objects.bulk_create(skills.values())
    for name, description, associated in CORE_LEVELS:
        core = CoreLevel.objects.create(campaign=campaign, name=name, description=description)
        core.skills.add(*(skills[skill] for skill in associated.split(", ")))
