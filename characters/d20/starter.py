"""The example lists with which a d20 campaign starts."""

from campaign.models import Campaign, Skill


def stock(campaign: Campaign) -> None:
    Skill.objects.create(campaign=campaign, name="Listen", ability="WIS")
    Skill.objects.create(campaign=campaign, name="Move Silently", ability="DEX")
    Skill.objects.create(
        campaign=campaign, name="Lore", ability="INT", needs_specialty=True, never_twenty=True
    )
