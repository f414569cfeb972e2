"""Which form logs in, and what to send it."""

import re
from collections.abc import Iterable
from itertools import pairwise
from urllib.parse import unquote, urlencode

from sitewalk.policy.words import squeezed, vocabulary, words_of
from sitewalk.web.forms import TYPED_KINDS, Field, Form

_LOGIN = vocabulary("""
    log-in log-on sign-in sign-on user-login auth authenticate authorize oauth oauth2 saml sso cas
    anmelden anmeldung einloggen inloggen aanmelden logga-in logg-inn log-ind kirjaudu connexion
    se-connecter iniciar-sesión acceder ingresar entrar accedi zaloguj logowanie přihlášení
    bejelentkezés giriş вход войти вхід 登录 登入 ログイン 로그인
""")
_DOES_SOMETHING_ELSE = re.compile("regist|signup|join|create|delete|change|reset|forgot|subscribe")
_USER_NAME = re.compile("user|login|mail|account|name|ident")
_MOST_TYPED_FIELDS = 3  # a user's name, and perhaps a server and a database


def mentions_login(text: str) -> bool:
    """Whether a URL or a title has a word for it."""
    words = words_of(unquote(text))
    pairs = map("".join, pairwise(words))
    return not _LOGIN.isdisjoint(words) or not _LOGIN.isdisjoint(pairs)


def login_form(forms: Iterable[Form]) -> Form | None:
    """Never one that would make an account, or change or delete one."""
    candidates = [form for form in forms if _may_log_in(form)]
    return min(candidates, key=lambda form: not mentions_login(_purpose(form)), default=None)


def filled_in(form: Form, user: str, password: str) -> bytes:
    """What a browser sends when a person types both in, and presses Enter."""
    typed = {_user_field(form): user, form.of_kind("password")[0]: password}
    other_buttons = form.of_kind("submit")[1:]
    pressed = form.of_kind("submit")[:1]
    entries = [
        (field.name, typed.get(field, field.value))
        for field in form.fields
        if field.name and (field in pressed or field not in other_buttons)
    ]
    return urlencode(entries, encoding=form.encoding, errors="xmlcharrefreplace").encode()


def _may_log_in(form: Form) -> bool:
    passwords = form.of_kind("password")
    if len(passwords) != 1 or len(form.of_kind(*TYPED_KINDS)) > _MOST_TYPED_FIELDS:
        return False
    button = _button_label(form)
    if _DOES_SOMETHING_ELSE.search(squeezed(button)) and not mentions_login(button):
        return False
    # Some sites call a login's password "new" only to keep browsers from filling it in.
    is_new = "new-password" in passwords[0].hint
    is_doubtful = is_new or _DOES_SOMETHING_ELSE.search(squeezed(_purpose(form)))
    return not is_doubtful or mentions_login(button)


def _purpose(form: Form) -> str:
    page = (form.action or "").partition("?")[0].rstrip("/").rpartition("/")[2]
    return f"{form.name} {page} {_button_label(form)}"


def _button_label(form: Form) -> str:
    return next((button.hint for button in form.of_kind("submit")), "")


def _user_field(form: Form) -> Field | None:
    """The best named of those before the password; then the nearest, since a decoy comes first."""
    before = form.fields[: form.fields.index(form.of_kind("password")[0])]
    fields = [field for field in reversed(before) if field.kind in TYPED_KINDS and field.name]

    def fitness(field: Field) -> tuple[bool, bool]:
        names = squeezed(f"{field.name} {field.hint}")
        return "username" in names, bool(_USER_NAME.search(names))

    return max(fields, key=fitness, default=None)
