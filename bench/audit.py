"""`audit` on a real WordPress: 60 healthy posts, and a post for each planted fault."""

import json
import random
import string

import sitewalk
from bench.apps.php import ORIGIN
from bench.apps.wordpress import wordpress
from bench.harness import goal, scratch

HEALTHY = 60
# What plugins for SEO and for redirects do, as each post's meta fields tell it.
PLUGIN = """<?php
function field($name) { return is_singular() ? get_post_meta(get_the_ID(), $name, true) : ''; }
add_action('wp_head', fn() => print(field('head')));
add_filter('pre_get_document_title', fn($usual) => field('title') ?: $usual);
add_filter('get_canonical_url', fn($usual) => field('canonical') ?: $usual);
add_action('init', function () {
    if (isset($_GET['go'])) exit(header('Location: ' . $_GET['to'], true, (int) $_GET['go']));
});
add_action('template_redirect', function () {
    if (field('header')) header(field('header'));
    sleep((int) field('sleep'));
});
"""
FILL = """
require 'wp-load.php';
kses_remove_filters();
[$plugin, $posts] = json_decode(file_get_contents('{}'), true);
mkdir('wp-content/mu-plugins');
file_put_contents('wp-content/mu-plugins/faults.php', $plugin);
file_put_contents('large.jpg', random_bytes(900000));
file_put_contents('small.jpg', random_bytes(900));
$wp_rewrite->set_permalink_structure('/%postname%/');
wp_delete_post(1, true);
wp_delete_post(2, true);
foreach ($posts as $id => $post) {{
    wp_insert_post(wp_slash([
        'import_id' => $id, 'post_author' => 1,
        'post_title' => "Post $id", 'post_status' => 'publish',
        'post_date' => date('Y-m-d H:i:s', time() - 60 * $id),
        'post_content' => $post['content'], 'meta_input' => $post['fields'],
    ]));
    wp_insert_comment(['comment_post_ID' => $id, 'comment_content' => "On $id"]);
}}
delete_option('rewrite_rules'); // the first visitor makes them anew
"""


def prose(count, seed):
    rng = random.Random(seed)
    return " ".join("".join(rng.choices(string.ascii_lowercase, k=5)) for _ in range(count))


def link(href):
    return {"markup": f'<a href="{href}">more</a>'}


FAULTS = [
    ("broken-link", link("/gone/")),
    ("broken-asset", {"markup": '<img src="/no.jpg" alt="">'}),
    (
        "broken-asset",
        {"markup": '<img src="/small.jpg" srcset="/no-1.jpg 1w, /small.jpg 9w" alt="">'},
    ),
    ("broken-asset", {"markup": '<video src="/no.mp4"></video>'}),
    ("broken-asset", {"markup": '<div style="background: url(/no-2.jpg)">x</div>'}),
    ("broken-asset", {"head": '<meta property="og:image" content="/no-3.jpg">'}),
    ("missing-anchor", link("/post-100/#nowhere")),
    ("redirected-link", link("/?go=301&to=/")),
    ("temporary-redirect", link("/?go=302&to=/")),
    ("redirect-chain", link("/?go=301&to=%2F%3Fgo%3D308%26to%3D%2F")),
    ("local-link", link("http://localhost:8080/draft")),
    ("bad-canonical", {"canonical": f"{ORIGIN}/lost/"}),
    ("bad-canonical", {"canonical": f"{ORIGIN}/?go=301&to=/"}),
    ("noindex-in-sitemap", {"head": '<meta name="robots" content="noindex">'}),
    ("noindex-in-sitemap", {"header": "X-Robots-Tag: noindex"}),
    ("bad-hreflang", {"head": '<link rel="alternate" hreflang="fr" href="/post-101/">'}),
    ("invalid-json-ld", {"head": "<script type='application/ld+json'>{'a': 1}</script>"}),
    *[("duplicate-title", {"title": "Our news"})] * 2,
    ("long-title", {"title": prose(20, 0)}),
    ("missing-description", {"description": ""}),
    *[("duplicate-description", {"description": "The news."})] * 2,
    ("several-h1", {"markup": "<h1>Another</h1>"}),
    ("thin-page", {"text": "Soon."}),
    ("near-duplicate", {"text": f"Once more: {prose(250, 100)}"}),
    ("missing-alt", {"markup": '<img src="/small.jpg">'}),
    ("heavy-image", {"markup": '<img src="/large.jpg" alt="">'}),
    ("slow-page", {"sleep": 3}),
]


def post(id, text=None, markup="", description=None, head="", **fields):
    description = f"About post {id}." if description is None else description
    head += f'<meta name="description" content="{description}">'
    content = f"<p>{text or prose(250, id)}</p>{markup}"
    return {"content": content, "fields": {"head": head, **fields}}


def audit(posts):
    with scratch() as folder:
        (data := folder / "posts.json").write_text(json.dumps([PLUGIN, posts]))
        with (
            wordpress(FILL.format(data), log_files=True, REWRITE_TO_INDEX="1") as blog,
            sitewalk.crawl(blog.start, sitemaps=True, assets=True) as site,
        ):
            return list(site.audit())


def main():
    planted = dict(enumerate(FAULTS, start=100 + HEALTHY))
    posts = {id: post(id) for id in range(100, 100 + HEALTHY)}
    posts |= {id: post(id, **parts) for id, (_, parts) in planted.items()}
    findings = audit(posts)
    expected = {(rule, f"{ORIGIN}/post-{id}/") for id, (rule, _) in planted.items()}
    places = {(each.problem, url) for each in findings for url in (each.url, each.page)}
    others = [
        each
        for each in findings
        if each.severity != "notice"
        and expected.isdisjoint({(each.problem, each.url), (each.problem, each.page)})
    ]
    for each in [*(expected - places), *others]:
        print(f"  {each}")
    goal(
        f"planted faults found, of {len(expected)}", len(expected & places), at_least=len(expected)
    )
    goal("other errors and warnings", len(others), at_most=0)
    copies = [each for each in findings if "replytocom" in f"{each.url} {each.page}"]
    goal("findings that name a copy", len(copies), at_most=0)
