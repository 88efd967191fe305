"""/link: joining one's accounts, and removing one."""

from bot.classroom import identity
from bot.classroom.access import read_code
from bot.classroom.refusals import NeedsConsent
from bot.commands.call import Call
from bot.commands.family import Action, Command, Family
from bot.locales import Words
from bot.messages import Block, bullets, button, code, lines, paragraph, row, shorten
from storage import people


async def link(call: Call) -> None:
    if call.argument:
        return await _join(call, call.argument, sure=False)
    async with call.unit() as unit:
        issued = await identity.issue_link_code(unit)
        minutes = identity.LINK_CODE_SECONDS // 60
        blocks: list[Block] = [lines([call.words("accounts.how", count=minutes), code(f"/link {issued}")])]
        accounts = await people.accounts_of(unit.tx, unit.actor.id)
        if len(accounts) > 1:
            labels = {each.id: f"{shorten(each.name, 30)} ({each.platform.title()})" for each in accounts}
            blocks += [paragraph(call.words("accounts.yours")), bullets(labels.values())]
            blocks += [
                row(button(call.words("accounts.remove", name=label), "account_remove", account_id))
                for account_id, label in labels.items()
            ]
        return call.reply(*blocks)


async def press_join(call: Call) -> None:
    await _join(call, call.argument, sure=True)


async def _join(call: Call, typed_code: str, *, sure: bool) -> None:
    try:
        async with call.unit() as unit:
            call.person = await identity.link_accounts(unit, typed_code, sure=sure)
            call.words = Words(identity.language_of(call.person))
    except NeedsConsent as warning:
        consent = button(call.words("accounts.sure"), "account_join", read_code(typed_code))
        call.reply(paragraph(call.words(warning.key, **warning.values)), row(consent))


async def remove(call: Call) -> None:
    async with call.unit() as unit:
        account = await identity.remove_account(unit, call.number())
        call.effects.forgotten = (account.platform, account.platform_id) == (
            call.message.platform,
            call.message.sender.id,
        )
        call.say("accounts.removed", name=f"{account.name} ({account.platform.title()})")


FAMILY = Family(
    "accounts",
    commands=[Command("link", link, private=True, takes_text=True, takes_code=True)],
    buttons=[Action("account_join", press_join, private=True), Action("account_remove", remove, private=True)],
)
