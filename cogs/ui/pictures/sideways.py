"""A route with traverses, seen from the side across the whole picture, over its climbers' tags."""

from itertools import accumulate, pairwise
from math import sin

from cogs.ui.pictures import palette
from cogs.ui.pictures.canvas import MARGIN, WIDTH, Canvas, Point, shares
from cogs.ui.pictures.lettering import SMALL, width_of
from cogs.ui.pictures.party import Party
from cogs.ui.pictures.profile import Face, Profile
from cogs.ui.pictures.ropes import draw_rope
from cogs.ui.pictures.tags import IN_A_ROW, draw_row_of_tags, tag_height
from cogs.ui.pictures.tree import TRUNK, draw_beast, draw_crown, draw_trunk
from cogs.ui.pictures.wall import draw_ledge
from rules.campaign.drops import drop_from
from rules.campaign.pursuit import reach
from rules.campaign.rope import Line
from rules.campaign.route import Route
from rules.campaign.state import Campaign

_LEFT, _RIGHT, _TOP, _GROUND = 150, WIDTH - 100, 190, 450
_LEAST = 70
"""The room for each pitch and each drop, unless there are too many."""
_MOST_LABELS = 6
_BEAST = 64


class SideView(Profile):
    """It starts on the left, so a descent runs from its top."""

    def __init__(self, route: Route) -> None:
        self.route, self.top, self.ground = route, _TOP, _GROUND
        self.is_tree, self.to_scale = route.ruleset == "tree", False
        self.floors = {span: drop_from(route, span.foot, span).floor for span in route.spans}
        ends = (route.level(span.top) for span in route.spans)
        levels = sorted({0, *ends, *self.floors.values()}, reverse=True)
        steps = _shares([high - low for high, low in pairwise(levels)], _GROUND - _TOP)
        self.ys = dict(zip(levels, map(round, accumulate(steps, initial=_TOP)), strict=True))
        widths = iter(_shares([span.pitch.length for span in route.traverses], _RIGHT - _LEFT))
        x, way = (float(_RIGHT), -1) if route.descent else (float(_LEFT), 1)
        faces = []
        for span in route.spans:
            foot = x, self.ys[route.level(span.foot)]
            x += way * next(widths) if span.pitch.traverse else 0
            faces.append(Face(span, (foot, (x, self.ys[route.level(span.top)]))))
        self.faces = tuple(faces)

    def y(self, height: float) -> float:
        """Only for telling which climbers are nearest to one another."""
        return -height

    def at(self, height: float) -> Point:
        face = next(face for face in self.faces if height <= face.span.top)
        (x1, y1), (x2, y2) = face.foot, face.top
        part = (height - face.span.foot) / face.span.pitch.length
        return x1 + (x2 - x1) * part, y1 + (y2 - y1) * part


def _shares(lengths: list[float], room: float) -> list[float]:
    return shares(lengths, room, min(_LEAST, room / (len(lengths) + 1))) if lengths else []


def draw_sideways(campaign: Campaign, route: Route) -> Canvas:
    view, lines = SideView(route), campaign.lines_on(route)
    paths = {line.id: _path(view, line) for line in lines}
    party = Party(campaign, view, paths, IN_A_ROW * tag_height(2))
    tags = party.tags()
    height = _GROUND + 36 + max((tag.height for tag in tags), default=0)
    canvas = Canvas(height, palette.NIGHT, palette.DUSK)
    (_draw_trees if view.is_tree else _draw_rock)(canvas, view)
    canvas.box((0, _GROUND), (WIDTH, height), palette.GROUND)
    for line in lines:
        draw_rope(canvas, paths[line.id], line.doubled, line.horizontal)
    if route.pursuer:
        _draw_pursuer(canvas, campaign, view)
    draw_row_of_tags(canvas, tags, _GROUND + 24)
    for face in view.faces if len(view.faces) <= _MOST_LABELS else ():
        _label(canvas, campaign, view, face)
    party.draw(canvas)
    return canvas


def _path(view: SideView, line: Line) -> list[Point]:
    corners = (face.span.top for face in reversed(view.faces))
    heights = (line.top, *(h for h in corners if line.bottom < h < line.top), line.bottom)
    return [(x + 8, y - 12) for x, y in map(view.at, heights)]


def _draw_rock(canvas: Canvas, view: SideView) -> None:
    """A traverse is a line across a face, or along the underside of a roof."""
    for face in (face for face in view.faces if face.span.pitch.traverse):
        (left, y), (right, _) = sorted(face.outline)
        if face.span.pitch.shape == "roof":
            teeth = [(x, y - 28 + 7 * sin(x * x)) for x in range(int(left), int(right) + 1, 12)]
            corners = [(left - 40, y - 90), *teeth, (right + 40, y - 90)]
            canvas.polygon(corners, palette.LIT_ROCK[0])
            canvas.line(teeth, palette.ROCK_EDGE, 4)
        else:
            canvas.box((left, y - 70), (right, _GROUND), palette.ROCK[1])
            ice = face.span.pitch.surface == "ice"
            canvas.line(
                [(left, y + 18), (right, y + 18)], palette.ICE if ice else palette.ROCK_EDGE, 3
            )
        floor = view.ys[view.floors[face.span]]
        canvas.box((left, floor), (right, _GROUND), palette.GROUND)
    for face in view.faces:
        for x, y in face.outline:
            canvas.box((x - 34, y), (x + 14, _GROUND), palette.LIT_ROCK[0])
    for x, y in map(view.at, view.route.ledges):
        draw_ledge(canvas, (x - 32, y), (x + 12, y))
    for x, y in view.at(0), view.at(view.route.height):
        edge = (0, x - 34) if x < WIDTH / 2 else (x + 14, WIDTH)
        canvas.box((edge[0], y), (edge[1], _GROUND), palette.ROCK[0])


def _draw_trees(canvas: Canvas, view: SideView) -> None:
    """One stands wherever a pitch ends on a bough, with vines between them."""
    tops: dict[float, float] = {}
    for x, y in map(view.at, view.route.ledges):
        tops[x] = min(y, tops.get(x, y))
    for x, y in tops.items():
        draw_crown(canvas, x - TRUNK / 2, y - 56, 0.6)
        draw_trunk(canvas, x - TRUNK / 2, y - 50, _GROUND)
    for face in (face for face in view.faces if face.span.pitch.traverse):
        (left, y), (right, _) = sorted(face.outline)
        vine = [(x, y - 22 + 3 * sin(x / 14)) for x in range(int(left) - 20, int(right), 6)]
        canvas.line(vine, palette.LEAVES[2], 7)
    for x, y in map(view.at, view.route.ledges):
        canvas.line([(x - 10, y + 4), (x + 58, y + 3)], palette.BARK, 9)


def _draw_pursuer(canvas: Canvas, campaign: Campaign, view: SideView) -> None:
    route = view.route
    x, y = view.at(route.chase.height) if route.pursuit == "climbs" else (_LEFT + 110, _GROUND)
    draw_beast(canvas, (x, y), _BEAST)
    text = f"Pursuer, reach {campaign.length(reach(route))}"
    canvas.write((WIDTH - MARGIN, 72), text, SMALL, palette.DANGER, align="right")


def _label(canvas: Canvas, campaign: Campaign, view: SideView, face: Face) -> None:
    (x1, y1), (x2, y2), pitch = face.foot, face.top, face.span.pitch
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    number = f"{face.span.number}: " if view.faces[1:] else ""
    text = number + campaign.length(pitch.length)
    if not pitch.traverse:
        route = view.route
        if not (route.pursuit == "climbs" and face.span.holds(route.chase.height)):
            _plate(canvas, (x - 24 - width_of(text, SMALL) / 2, y + 12), text)
        return
    floor = view.ys[view.floors[face.span]]
    canvas.dots((x, y + 24), (x, floor), palette.DANGER)
    _plate(canvas, (x, y - 62), text)
    _plate(
        canvas,
        (x, min(max(y + 44, floor - 30), _GROUND + 4)),
        f"{campaign.length(pitch.drop)} drop",
    )


def _plate(canvas: Canvas, at: Point, text: str) -> None:
    """Left out if there is no room for it, since the card lists every pitch."""
    half, y = width_of(text, SMALL) / 2 + 8, at[1]
    x = min(max(at[0], half), WIDTH - half)
    for label in canvas.labels:
        if abs(label.middle - y) < 30 and label.left < x + half and x - half < label.right:
            return
    canvas.box((x - half, y - 15), (x + half, y + 15), palette.GROUND, 8)
    canvas.write((x, y), text, SMALL, align="centre")
