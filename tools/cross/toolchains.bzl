"""Offers the cross compilers that ./package installed as the repository @cross."""

def _cross_toolchains(context):
    names = ["NINUKI_PREFIX", "NINUKI_EMSCRIPTEN", "NINUKI_ARM_COMPILER", "NINUKI_ARM_LIBRARIES"]
    folders = {"{%s}" % name: context.getenv(name, "/not/installed") for name in names}
    context.template("BUILD", Label("//tools/cross:toolchains.BUILD"), folders, executable = False)
    for tool in ["em++", "emar"]:
        context.template(tool, Label("//tools/cross:emscripten.sh"), folders, executable = True)

cross_toolchains = repository_rule(implementation = _cross_toolchains)
