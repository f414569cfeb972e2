"""The forms that bear on a session: those with a password, and bare buttons such as "Log out"."""

import webencodings

from sitewalk.parse.document import Element, one_line
from sitewalk.parse.references import References
from sitewalk.web.forms import TYPED_KINDS, Field, Form

_NEVER_SENT = frozenset({"button", "file", "reset"})
_SENT_AS_UTF8 = ("utf-16le", "utf-16be", "replacement", "x-user-defined")
_MOST_FORMS = 100


def session_forms(references: References) -> tuple[Form, ...]:
    if references.document.select_one("form") is None:
        return ()
    forms = (_form(form, controls, references) for form, controls in _owners(references).items())
    wanted = [f for f in forms if f.of_kind("password") or not f.of_kind(*TYPED_KINDS, "search")]
    wanted.sort(key=lambda form: not form.of_kind("password"))
    return tuple(wanted[:_MOST_FORMS])


def _owners(references: References) -> dict[Element, list[Element]]:
    """Each form and its controls, which need not stand inside it."""
    document = references.document
    owned: dict[Element, list[Element]] = {form: [] for form in document.select("form")}
    by_id = {form.attr("id"): form for form in reversed(owned) if form.attr("id")}
    emptied = None  # the parser empties a form that stands between a table's rows
    for element in document.select("form, input, button, select, textarea"):
        if element.tag == "form":
            emptied = None if element.children else element
        elif owner := by_id.get(element.attr("form")) or element.closest("form") or emptied:
            owned[owner].append(element)
    return owned


def _form(form: Element, controls: list[Element], references: References) -> Form:
    button = next((each for each in controls if _kind(each) == "submit"), form)
    action = button.attr("formaction") or form.attr("action") or ""
    method = button.attr("formmethod") or form.attr("method") or "get"
    labels = [*(form.attr("accept-charset") or "").split(), references.document.encoding or ""]
    encoding = next(filter(None, map(webencodings.lookup, labels)), webencodings.UTF8)
    return Form(
        references.targets[action] if action else references.url,
        method.strip().upper(),
        tuple(filter(None, map(_field, controls))),
        f"{form.attr('id') or ''} {form.attr('name') or ''}",
        "utf-8" if encoding.name in _SENT_AS_UTF8 else encoding.codec_info.name,
    )


def _field(control: Element) -> Field | None:
    kind, name = _kind(control), control.attr("name") or ""
    if kind in _NEVER_SENT or (kind in ("checkbox", "radio") and not control.checked):
        return None
    if kind == "submit":  # a script may enable it once the fields are filled in
        value = control.attr("value") or ""
        return Field(kind, name, value, one_line(control.text) or value)
    if "disabled" in control.attrs:
        return None
    current = control.field_value
    hint = f"{control.attr('id') or ''} {control.attr('autocomplete') or ''}"
    return Field(kind, name, current if isinstance(current, str) else "", hint)


def _kind(control: Element) -> str:
    if control.tag in ("select", "textarea"):
        return control.tag
    kind = (control.attr("type") or "").strip().lower()
    return kind or ("submit" if control.tag == "button" else "text")
