"""Climbers' words, for those at the table who do not climb."""

from rules.manual import Chapter, topic

_TERMS = {
    "Abseil": "Another word for a rappel: sliding down a rope under control.",
    "Aid climbing": "Going up by hanging from pieces placed in the rock, not from holds.",
    "Anchor": "A strong point that a rope or a belayer is tied to: a few pieces joined, or a tree.",
    "Ascender": "A clamp that slides up a rope but not down it. A pair lets you climb the rope.",
    "Belay": "To mind a climber's rope and stop it if they fall. Also the place for doing so.",
    "Belay anchor": "The anchor that holds a belayer in place when the climber falls.",
    "Belay device": "A metal brake that the rope runs through, for belaying and rappelling.",
    "Bolt": "A piece drilled into blank rock. It needs no crack, and never comes out.",
    "Cam": "A sprung piece that grips inside a crack and comes out again. A nut is a plain wedge.",
    "Carabiner": "A metal clip. Nobody counts them here.",
    "Cleaning": "Taking the pieces back out of a pitch.",
    "Climbing shoes": "Tight shoes with sticky rubber soles. Hard rock cannot be climbed without.",
    "Crampons": "Spikes strapped to boots, for ice.",
    "Crux": "The hardest move of a climb.",
    "Downclimbing": "Climbing down on holds instead of on a rope. It is harder than going up.",
    "Dynamic rope": "A rope that stretches, and so softens a fall.",
    "Dyno": "A jump for a hold that is out of reach, with nothing touching the rock.",
    "Exposed": "With a great deal of air under your heels.",
    "Fixed line": "A rope left anchored in place for others to go up, down or across.",
    "Following": "Climbing after the leader, on a rope held from above. Also called seconding.",
    "Free climbing": "Going up on holds alone, with a rope only to catch a fall.",
    "Harness": "The belt and leg loops that tie a climber to the rope.",
    "Ice axe": "A long pick with an adze, for walking on ice, cutting steps and stopping a slide.",
    "Ice screw": "A threaded tube wound into ice, as protection.",
    "Ice tool": "A short pick, swung in pairs to climb ice. Its back serves as a hammer.",
    "Leading": "Going first, trailing the rope and clipping it to pieces on the way.",
    "Overhang": "Rock that leans out past the vertical. A roof leans out much further.",
    "Pitch": "One stretch of a route, from belay to belay, no longer than the rope.",
    "Piton": "A steel peg hammered into a crack. It does not always come out.",
    "Protection": "Anything placed in rock or ice to hold the rope in a fall. One is a piece.",
    "Prusik": "A loop of cord knotted so that it grips a rope when weighted.",
    "Rappel": "Sliding down a rope under control.",
    "Slab": "Rock that leans back from the vertical.",
    "Soloing": "Climbing with no rope at all.",
    "Static rope": "A rope that hardly stretches: good to hang on, brutal to fall on.",
    "Topo": "A sketch of a route, with its pitches and grades.",
    "Toproping": "Climbing on a rope held from above. Here it is called following.",
    "Traverse": "A pitch that goes sideways.",
    "Webbing": "Strong flat tape, for tying an anchor together. Cordelette is the round kind.",
    "Yosemite grade": "A scale for roped climbs. 5.5 is easy, 5.10 hard and 5.15 the human limit.",
}

CHAPTER = Chapter(
    "terms", "Climbing terms", "", tuple(topic(term, text) for term, text in _TERMS.items())
)
