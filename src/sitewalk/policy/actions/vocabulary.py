"""The words by which a URL or a link says that it acts."""

from sitewalk.policy.words import vocabulary

LOGOUT = vocabulary("log-out log-off sign-out sign-off") | vocabulary("""
    abmelden abmeldung ausloggen  uitloggen afmelden  logga-ut logg-ut log-ud kirjaudu-ulos
    déconnexion déconnecter se-déconnecter me-déconnecter  cerrar-sesión cerrar-la-sesión salir
    desconectar desconectarse tancar-sessió  sair terminar-sessão encerrar-sessão deslogar
    esci disconnetti disconnettiti  deconectare ieșire  wyloguj wyloguj-się wylogowanie
    odhlásit odhlásit-se odhlášení odhlásiť odhlásiť-sa odjava  kijelentkezés kilépés
    çıkış cikis çıkış-yap cikis-yap oturumu-kapat  αποσύνδεση  выход выйти вихід вийти изход
    vyhod vykhod  keluar log-keluar  đăng-xuất dang-xuat  خروج تسجيل-الخروج  התנתק התנתקות יציאה
    लॉग-आउट  ออกจากระบบ  ログアウト サインアウト  로그아웃  登出 退出 退出登录 注销 登出帳號
""")
# What may stand beside one of those, as in `UserLogout` and `logout_all`.
BESIDE_LOGOUT = vocabulary("""
    account action admin all app auth customer do everywhere j member my now saml secure security
    session spring sso user
""")

# Anyone may do these, so they count in a crawl that has no credentials too.
ANONYMOUS_VERBS = vocabulary("""
    add-to-cart add2cart add-cart cart-add add-to-basket add-to-bag add-to-wishlist add-to-compare
    add2basket remove-from-cart remove-from-wishlist empty-cart
    in-den-warenkorb ajouter-au-panier añadir-al-carrito
    upvote downvote unvote vote-up vote-down cast-vote
    unsubscribe unsub abbestellen désabonner désinscription
""")
# Alone, each of these is as likely to be a page on the subject.
ANONYMOUS_VERBS_WITH_ID = vocabulary("buy-now opt-out remove-item vote")
CARTS = vocabulary("cart basket bag shopping-cart wishlist warenkorb panier carrito carrinho")
CART_VERBS = vocabulary("add add-item change clear delete empty remove update")

VERBS = vocabulary("""
    activate approve cancel deactivate del delete demote destroy disable disapprove discard
    disconnect dismiss edit enable erase exit flush impersonate kill promote publish purge quit
    reauth reboot reject remove rename reopen reset restart restore revert revoke rollback shutdown
    suspend toggle trash truncate unapprove unarchive unassign unban unblock undelete undo
    unfavorite unfollow unhide uninstall unlike unlink unlock unpin unprotect unpublish unspam
    unstar untrash unwatch wipe
    clear rebuild regenerate reindex resend clear-cache mark-read mark-unread mark-all-read
    mark-as-read mark-as-unread mark-all-as-read run-cron switch-user
    löschen loeschen entfernen bearbeiten  supprimer effacer modifier éditer
    eliminar borrar editar excluir apagar remover  elimina cancella  verwijderen bewerken
    usun usuń edytuj  удалить
""")
# These name pages too (`/install`, `/new`), so they count only beside an id or as a command.
VERBS_WITH_ID = vocabulary("""
    accept add apply assign ban block clone close complete confirm copy create decline deploy done
    drop duplicate empty execute favorite flag follow hide import install invite join leave like
    lock mark merge modify move mute new pause pay pin protect rate refund renew resolve retry run
    save send set spam star stop submit subscribe switch sync update upgrade vote
""")
# What a verb is done to, where `delete-post` is a command and `delete-weeds` is a title.
OBJECTS = vocabulary("account all cache comment entry file image item message page post user")
# These head lists too (`/archive/12`, `?start=20`): they count after an id, or as a command.
VERBS_OR_NOUNS = vocabulary("archive start watch")

CHANGING_METHODS = ("post", "put", "patch", "delete")

# Parameters whose value says what to do, by their last word.
COMMANDS = vocabulary("""
    a act action action2 cmd command do func fuseaction method mode op operation sa task
""")
# Parameters whose value is what a page is about, or how a list is laid out.
SUBJECTS = vocabulary("""
    cat category filter highlight hilit id idx keys keyword keywords label name ns order orderby
    q query s search searchterm slug sort sortby tag term text title topic word
""")
# Below these folders, a verb is what a page is about.
MANUALS = vocabulary("""
    apidoc apidocs commands doc docs documentation faq glossary guide guides handbook help javadoc
    man manual reference tutorial tutorials
""")
# Right below these it is too: `/wiki/Delete`.
INDEXES = vocabulary("blog category tag tagged tags topics wiki")
ADMIN_AREAS = vocabulary("adm admin administration administrator backend backoffice")

# Parameters that hold an anti-forgery token, beside any with `csrf`, `xsrf` or `nonce` in its name.
FORGERY_TOKENS = vocabulary("""
    antiforgery-token atl-token authenticity-token form-key form-token my-post-key
    request-token request-verification-token sec-tok security-token sess-key wpnonce xf-token
""")
# Parameters that hold a secret, by their last word: whatever the value, or if it is like a token.
SURE_SECRETS = vocabulary("password secret token")
SECRETS = vocabulary("""
    apikey auth authkey checksum crumb hash hmac jwt key otp pass passwd sess session sid sig
    signature ticket tok
""")
# Parameters whose value looks random and is no secret, by any of their words.
IDENTIFIERS = vocabulary("""
    after before blob build cache commit continuation continue cursor etag fbclid file from gclid
    guid id ids image media next offset oid page pagination ref rev revision sha sha1
    to tree tseed uid until utm uuid v ver version
""")
