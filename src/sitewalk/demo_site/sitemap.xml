<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://gullrock.example/</loc></url>
<url><loc>https://gullrock.example/birds/</loc></url>
<url><loc>https://gullrock.example/weather/</loc></url>
<url><loc>https://gullrock.example/visit/</loc></url>
<url><loc>https://gullrock.example/light/</loc></url>
<url><loc>https://gullrock.example/light/open-day.html</loc></url>
</urlset>
