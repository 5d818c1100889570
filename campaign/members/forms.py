from django import forms

from campaign.members.invites import USUAL_DAYS
from campaign.models import Role


class RoleForm(forms.Form):
    role = forms.ChoiceField(
        choices=Role,
        widget=forms.RadioSelect,
        help_text="A DM sees everything in the campaign, private notes included, and can remove other DMs.",
    )


class RemoveForm(forms.Form):
    revoke = forms.BooleanField(
        label="Revoke the invite link too",
        required=False,
        initial=True,
        help_text="Otherwise they can follow it and join again.",
    )


class InviteLifeForm(forms.Form):
    days = forms.TypedChoiceField(
        label="From now, the link works for",
        choices=[(1, "A day"), (USUAL_DAYS, "A week"), (30, "30 days"), (0, "Until revoked")],
        coerce=int,
        initial=USUAL_DAYS,
        widget=forms.RadioSelect,
    )
