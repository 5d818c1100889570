from campaign.accounts import host, resets
from campaign.actions import acting
from campaign.members import invites
from tests.cast import account
from tests.permissions.rows import ANYONE, DM, FORBIDDEN, HOST, MEMBERS, OK, SIGNED_IN, Row, rows_of


def token_in(path):
    return [path.split("/")[-2]]


def invite_token(cast):
    with acting(cast.dm) as action:
        return [invites.offer(action).token]


def outside(names, *args):
    return [Row(name, *args, in_campaign=False) for name in names.split()]


inside = rows_of("campaign")

ROWS = [
    *outside("login logout", ANYONE),
    *outside("sign_up", (OK, OK, OK, OK, FORBIDDEN)),
    *outside("setup", ANYONE, lambda cast: token_in(host.setup_path())),
    *outside("reset", ANYONE, lambda cast: token_in(resets.path_for(account("forgetful")))),
    *outside("join", ANYONE, invite_token),
    *outside("account change_password delete_account", SIGNED_IN),
    *outside("host server_policy", HOST),
    *outside("reset_link set_host set_founder", HOST, lambda cast: [cast.player.user]),
    *inside("members leave", MEMBERS),
    *inside("invite invite_life replace_invite revoke_invite", DM),
    *inside("set_role remove_member", DM, lambda cast: [cast.other]),
]
