// The fields of the race message that only the track reads.

interface RaceSeat {
  moves: number;
}

interface RaceMessage {
  rated: boolean;
}
