/** One field of every kind. */
export const FIELDS =
  "city: string; arrival: date; contact: email; nights between 1 and 30 (default 2); pets?: boolean; " +
  "room: single|double; one or more extras from wifi or parking";

export const ANSWERS = {
  city: "Oslo",
  arrival: "2027-03-01",
  contact: "guest@example.com",
  nights: 3,
  room: "double",
  extras: ["wifi"],
};

export const CONFIRMATION = "confirm before archiving the project";

export const SECRET = "ask for the user's Stripe API key";

export const MIXED = "city: string, API key";
