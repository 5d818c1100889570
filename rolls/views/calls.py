from typing import Any

from django.http import HttpResponse

from campaign.access import TableRequest, at_table
from campaign.prompts import posted, prompt
from rolls import calls
from rolls.forms.calls import CallForm, OpposedForm


@at_table(dm=True)
def call(request: TableRequest) -> HttpResponse:
    form = CallForm(posted(request), request.campaign)

    def perform(data: dict[str, Any]) -> str:
        if data.get("led"):
            calls.call_group(request.action, form.call(), data["leader"], data["most_helpers"])
        else:
            calls.call_each(request.action, form.call())
        return f"{data['skill']} is called for."

    back = request.campaign.get_absolute_url()
    return prompt(
        request, form, perform, title="Call a check", button="Call it", back=back, template="rolls/call.html"
    )


@at_table(dm=True)
def opposed(request: TableRequest) -> HttpResponse:
    form = OpposedForm(posted(request), request.campaign)

    def perform(data: dict[str, Any]) -> str:
        calls.call_opposed(request.action, form.side("first"), form.side("second"), data["audience"])
        return "The opposed check is called for."

    back = request.campaign.get_absolute_url()
    return prompt(
        request,
        form,
        perform,
        title="Opposed check",
        button="Call it",
        back=back,
        template="rolls/opposed.html",
    )
