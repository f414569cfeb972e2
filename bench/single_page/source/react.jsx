import { Suspense, lazy, useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter, HashRouter, Link, Route, Routes, useParams } from "react-router";
import { USES_HASH, ask, countVisit, whenSeen } from "./shop.js";

const About = lazy(() => import("./react-about.jsx"));
const Missing = () => <h1>Page not found</h1>;

function useList(name) {
  const [list, setList] = useState({ rows: [], next: 1, isBusy: true });
  const more = async () => {
    setList({ ...list, isBusy: true });
    const { rows, next } = await ask(`${name}?page=${list.next}`);
    setList({ rows: [...list.rows, ...rows], next, isBusy: false });
  };
  useEffect(() => void more(), []);
  return [list, more];
}

function Items() {
  const [{ rows, next, isBusy }, more] = useList("items");
  return (
    <>
      <h1>Items</h1>
      {rows.map(({ id, name }) => (
        <p className="item" key={id}><Link to={`/items/${id}`}>{name}</Link></p>
      ))}
      {next && <button className="more" disabled={isBusy} onClick={more}>Load more</button>}
    </>
  );
}

function News() {
  const [{ rows, next, isBusy }, more] = useList("news");
  const end = useRef();
  useEffect(() => (next && !isBusy ? whenSeen(end.current, more) : undefined), [next, isBusy]);
  return (
    <>
      <h1>News</h1>
      {rows.map(({ id, name }) => <p className="story" key={id}>{name}</p>)}
      <div ref={end} />
    </>
  );
}

function Item() {
  const { id } = useParams();
  const [item, setItem] = useState();
  useEffect(() => void ask(`items/${id}`).then(setItem), [id]);
  if (item === undefined) return <p>Loading…</p>;
  return item ? <><h1>{item.name}</h1><p className="price">{item.price}</p></> : <Missing />;
}

const Router = USES_HASH ? HashRouter : BrowserRouter;
countVisit();
createRoot(document.getElementById("app")).render(
  <Router>
    <nav>
      <Link to="/">Home</Link> <Link to="/items">Items</Link> <Link to="/news">News</Link>{" "}
      <Link to="/about#hours">Hours</Link>
    </nav>
    <main>
      <Suspense fallback={<p>Loading…</p>}>
        <Routes>
          <Route path="/" element={<><h1>The shop</h1><Link to="/gone">Offers</Link></>} />
          <Route path="/items" element={<Items />} />
          <Route path="/items/:id" element={<Item />} />
          <Route path="/news" element={<News />} />
          <Route path="/about" element={<About />} />
          <Route path="*" element={<Missing />} />
        </Routes>
      </Suspense>
    </main>
  </Router>,
);
