from campaign import live
from campaign.actions import Action
from campaign.models import Campaign
from tenday.models import FormerPlayer
from tenday.transfer import database
from tenday.transfer.tables import TABLES, path_to_campaign


def delete_campaign(action: Action) -> None:
    """References are checked only at the commit, so a table can go before those that mention it."""
    campaign = action.campaign
    FormerPlayer.objects.filter(character__campaign=campaign).delete()
    for table in reversed(TABLES):
        for model in (*(field.remote_field.through for field in table.lists), table.model):
            database.delete(model._base_manager.filter(**{path_to_campaign(model): campaign.pk}))
    live.announce(campaign.pk, reauthorise=True)
    Campaign.objects.filter(pk=campaign.pk).delete()
