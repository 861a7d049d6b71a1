import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardBack, CardFace } from "../cards/CardFace";
import { inTheNextFrame, useCues } from "../controller";
import type { Card } from "../model";
import { memo } from "../parts/memo";

const FLIGHT_MS = 380;
const MOST_IN_THE_AIR = 8;
const AT_A_SEAT = 0.35;

interface Flight {
  number: number;
  card: Card | undefined;
  seat: DOMRect;
  /** Where it lay, if it is on its way to the seat. */
  from: DOMRect | undefined;
}

/** Copies of cards that show who took or laid what. The real ones are in place at once. */
export const Flights = memo(() => {
  const [flights, setFlights] = useState<Flight[]>([]);
  const counter = useRef(0);
  useCues(({ kind, seat: number, cards }) => {
    if (kind !== "to_seat" && kind !== "from_seat") return;
    if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const card = cards?.slice(-1)[0];
    const seat = boxOf(`[data-seat="${number}"] .avatar`);
    const from = kind === "to_seat" ? onFelt(card) : undefined;
    if (!seat || (kind === "to_seat" && !from)) return;
    const flight = { number: counter.current++, card, seat, from };
    inTheNextFrame(() => setFlights((old) => [...old, flight].slice(-MOST_IN_THE_AIR)));
  });
  const land = (flight: Flight) => setFlights((old) => old.filter((one) => one !== flight));
  return (
    <div class="flights" aria-hidden="true">
      {flights.map((flight) => (
        <Flying key={flight.number} flight={flight} onLanded={land} />
      ))}
    </div>
  );
});

function Flying({ flight, onLanded }: { flight: Flight; onLanded: (flight: Flight) => void }) {
  const element = useRef<HTMLSpanElement>(null);
  const landed = useRef(onLanded);
  useLayoutEffect(() => {
    const { card, seat, from } = flight;
    const place = from ?? onFelt(card);
    if (!place || !element.current) return landed.current(flight);
    const centredOn = ({ x, y, width, height }: DOMRect) =>
      `translate(${x + (width - place.width) / 2}px, ${y + (height - place.height) / 2}px)`;
    const lying = { transform: `${centredOn(place)} scale(1) rotate(0deg)`, opacity: 1 };
    const held = {
      transform: `${centredOn(seat)} scale(${AT_A_SEAT}) rotate(12deg)`,
      opacity: 0.5,
    };
    element.current.style.setProperty("--card", `${place.width}px`);
    const timing = { duration: FLIGHT_MS, easing: "cubic-bezier(.3, .6, .3, 1)" };
    const animation = element.current.animate(from ? [lying, held] : [held, lying], timing);
    animation.onfinish = () => landed.current(flight);
  }, [flight]);
  return (
    <span ref={element} class="card flying">
      {flight.card ? <CardFace card={flight.card} small /> : <CardBack />}
    </span>
  );
}

function onFelt(card: Card | undefined): DOMRect | undefined {
  return boxOf(card ? `.middle [data-card="${CSS.escape(card)}"]` : "[data-zone=stock] .card");
}

function boxOf(selector: string): DOMRect | undefined {
  return document.querySelector(selector)?.getBoundingClientRect();
}
