"""The applications as public sites, whose few real pages lie among many generated ones."""

from bench.apps.dokuwiki import dokuwiki
from bench.apps.mediawiki import mediawiki
from bench.apps.wordpress import wordpress

_FILL_BLOG = """
require 'wp-load.php';
$wp_rewrite->set_permalink_structure('/%year%/%monthnum%/%postname%/');
$categories = array_map(fn($n) => wp_insert_term("Topic $n", 'category')['term_id'], range(0, 5));
$posts = [1];
for ($n = 1; $n <= 150; $n++) {
    $related = get_permalink($posts[intdiv($n, 2)]);
    $posts[$n] = wp_insert_post([
        'post_author' => 1,
        'post_title' => "Post $n",
        'post_date' => date('Y-m-d H:i:s', strtotime('2023-01-01') + 4 * $n * DAY_IN_SECONDS),
        'post_content' => post_text($n) . "<a href='$related'>Related</a>",
        'post_status' => 'publish',
        'post_category' => [$categories[$n % 6]],
        'tags_input' => ['Tag ' . $n % 20, 'Tag ' . $n * 7 % 19],
    ]);
    foreach ($n % 3 ? [] : range(1, 4) as $reader) {
        $comment = ['comment_content' => reader_text($n), 'comment_author' => "Reader $reader"];
        wp_insert_comment($comment + ['comment_post_ID' => $posts[$n]]);
    }
}
// The first request makes them anew, with the rules for categories and tags.
delete_option('rewrite_rules');
"""
FILLER = """
function post_text($n) { return str_repeat("Text $n. ", 160); }
function reader_text($n) { return "On $n"; }
"""
PROSE = """
mt_srand(0);
const WORDS = 'the a of and to in that it was for on with as at by from we they this but not all
    after before over under again never often still almost morning winter garden river kitchen
    road letter market window bridge harbour village station bread stone paper field engine map
    friend neighbour teacher question answer journey habit price weather story found made took
    walked carried opened built wrote asked kept turned waited mended painted counted forgot
    old small quiet bright heavy early narrow warm plain careful strange green second whole';
function words($least, $most) {
    $all = str_word_count(WORDS, 1);
    $chosen = array_map(fn() => $all[array_rand($all)], range(1, mt_rand($least, $most)));
    return ucfirst(implode(' ', $chosen));
}
function several($least, $most, $make) {
    return implode(' ', array_map($make, range(1, mt_rand($least, $most))));
}
function sentences($least, $most) { return several($least, $most, fn() => words(6, 20) . '.'); }
function paragraphs() { return several(1, 4, fn() => '<p>' . sentences(2, 6) . '</p>'); }
function post_text($n) {
    $items = several(3, 6, fn() => '<li>' . words(3, 9) . '</li>');
    return paragraphs() . '<h2>' . words(2, 6) . '</h2>' . paragraphs() . "<ul>$items</ul>";
}
function reader_text($n) { return sentences(1, 3); }
"""


def public_dokuwiki():
    """The start page and 29 notes in three namespaces, each linking to the next."""
    names = [f"{('ops', 'dev', 'hr')[n % 3]}:n{n}" for n in range(29)]
    notes = {
        name: f"See [[:{names[(n + 1) % 29]}]].\n===== Steps =====\nStep {n}."
        for n, name in enumerate(names)
    }
    # As on a wiki that has stood a while: by default a page says noindex for its first five days.
    return dokuwiki(notes, {"indexdelay": 0}, log_files=True)


def public_wordpress(texts=FILLER):
    """150 posts over 20 months, in 6 categories and 20 tags, and 200 comments with reply links."""
    return wordpress(texts + _FILL_BLOG, log_files=True, REWRITE_TO_INDEX="1")


def public_mediawiki():
    """20 articles of 3 revisions in 3 categories, each linking to the next."""
    articles = {
        f"Article_{n}": f"See [[Article {(n + 1) % 20}]]. [[Category:C{n % 3}]]" for n in range(20)
    }
    return mediawiki(articles, authors=("Bot", "Editor", "Admin"), rules="", log_files=True)
