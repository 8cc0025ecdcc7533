from scramline.lancer.model.state import Mech
from scramline.lancer.view.map.plans import Outlook, Plan


def offered(outlook: Outlook, mech: Mech) -> bool:
    return False


def comes_first(outlook: Outlook, mech: Mech) -> bool:
    return False


def title(outlook: Outlook) -> str:
    return ""


def show(outlook: Outlook, mech: Mech, plan: Plan) -> None: ...
def offer_instead(outlook: Outlook, mech: Mech, plan: Plan) -> None: ...
