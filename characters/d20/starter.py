"""The example lists with which a d20 campaign starts."""

from campaign.engine.words import fold
from campaign.models import Campaign, Skill
from characters.models import CharacterClass, Race, Specialty

SKILLS = (
    ("Acrobatics", "DEX", "Keeping your feet where others fall.", "Balance, Tumble, Land Softly"),
    ("Appraise", "INT", "Telling what a thing is worth.", "Value a Gem, Notice a Fake"),
    ("Bluff", "CHA", "Being believed when you should not be.", "Lie, Feint, Distract"),
    ("Climb", "STR", "Getting up walls, cliffs and rigging.", "Scale a Wall, Catch a Ledge"),
    ("Craft", "INT", "Making and mending with your hands.", "Repair, Smith, Brew"),
    ("Diplomacy", "CHA", "Bringing people round to your side.", "Persuade, Haggle, Ask Around"),
    ("Disable Device", "DEX", "Getting the better of a mechanism.", "Disarm a Trap, Jam, Sabotage"),
    ("Endurance", "CON", "Going on when the body wants to stop.", "Forced March, Hold Your Breath"),
    ("Handle Animal", "CHA", "Earning a beast’s trust and obedience.", "Ride, Calm, Teach a Trick"),
    ("Heal", "WIS", "Tending wounds and sickness.", "First Aid, Treat Poison"),
    ("Hide", "DEX", "Staying out of sight.", "Take Cover, Shadow Someone, Ambush"),
    ("Intimidate", "CHA", "Getting your way through fear.", "Threaten, Interrogate"),
    ("Listen", "WIS", "Hearing what was meant to go unheard.", "Eavesdrop, Keep Watch"),
    ("Lore", "INT", "Knowing things, within your specialties.", "Recall, Identify"),
    ("Move Silently", "DEX", "Going unheard.", "Sneak, Creep Past a Guard"),
    ("Open Lock", "DEX", "Doing without the key.", "Pick a Lock, Slip Manacles"),
    ("Search", "INT", "Going over a place inch by inch.", "Find Traps, Find a Secret Door"),
    ("Sense Motive", "WIS", "Reading what someone really wants.", "Catch a Lie, Get a Hunch"),
    ("Spot", "WIS", "Noticing what is there to be seen.", "Scout, Keep Watch, See Through a Disguise"),
    ("Survival", "WIS", "Living off the land.", "Track, Forage, Find the Way"),
    ("Swim", "STR", "Making headway in water.", "Dive, Cross a River"),
)
NEVER_TWENTY = ("Bluff", "Climb", "Disable Device", "Lore", "Move Silently", "Swim")
NEEDS_SPECIALTY = ("Lore",)

CLASSES = (
    ("Fighter", 3, "Climb, Craft, Endurance, Handle Animal, Intimidate, Swim"),
    ("Ranger", 5, "Climb, Endurance, Handle Animal, Hide, Listen, Move Silently, Spot, Survival"),
    (
        "Rogue",
        6,
        "Acrobatics, Appraise, Bluff, Climb, Disable Device, Hide, Move Silently, Open Lock, Search",
    ),
    ("Scholar", 4, "Appraise, Craft, Diplomacy, Heal, Lore, Search, Sense Motive"),
)
RACES = (("Dwarf", "Craft"), ("Elf", "Listen"), ("Halfling", "Hide"), ("Human", "Diplomacy"))
SPECIALTIES = ("Arcana", "Dungeons", "Geography", "History", "Monsters", "Nature", "Nobility", "Religion")


def stock(campaign: Campaign) -> None:
    skills = {
        name: Skill(
            campaign=campaign,
            name=name,
            folded_name=fold(name),
            ability=ability,
            description=description,
            uses=uses,
            never_twenty=name in NEVER_TWENTY,
            needs_specialty=name in NEEDS_SPECIALTY,
        )
        for name, ability, description, uses in SKILLS
    }
    Skill.objects.bulk_create(skills.values())
    for name, points, class_skills in CLASSES:
        made = CharacterClass.objects.create(campaign=campaign, name=name, points_per_level=points)
        made.skills.add(*(skills[skill] for skill in class_skills.split(", ")))
    for name, racial_skill in RACES:
        Race.objects.create(campaign=campaign, name=name).skills.add(skills[racial_skill])
    Specialty.objects.bulk_create(
        Specialty(campaign=campaign, name=name, folded_name=fold(name)) for name in SPECIALTIES
    )
