export default function About() {
  return <><h1>About</h1><h2 id="hours">Hours</h2><p>We open at nine on weekdays.</p></>;
}
