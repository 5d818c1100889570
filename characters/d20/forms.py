from campaign.engine.abilities import D20_ABILITIES
from campaign.engine.modifiers import MAX_AMOUNT
from campaign.fields import WholeNumber
from characters.forms import EffectForm, SheetForm, SkillForm


class D20SheetForm(SheetForm):
    pass


class D20EffectForm(EffectForm):
    widths = {"kind": "half", "bonus": "half"}

    bonus = WholeNumber(label="Modifier", min_value=-MAX_AMOUNT, max_value=MAX_AMOUNT)

    class Meta(EffectForm.Meta):
        fields = ("name", "kind", "bonus", "ability", "skills")


class D20SkillForm(SkillForm):
    abilities = D20_ABILITIES
