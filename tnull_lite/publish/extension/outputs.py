"""What MyST-NB passes over in a cell's output: alt text, the figure for phones, and verdicts."""

from dataclasses import replace

from docutils import nodes
from myst_nb.core.render import MimeData, NbElementRenderer

from tnull_lite.publish.verdicts import anchor, css_class


class Renderer(NbElementRenderer):
    def render_markdown(self, data: MimeData) -> list[nodes.Element]:
        content = super().render_markdown(data)
        judged = data.output_metadata.get("tnull", {})
        if "verdict" not in judged:
            return content
        classes = ["claim", css_class(judged["verdict"])]
        box = nodes.container("", *content, classes=classes, is_div=True)
        # MyST checks a link such as page.ipynb#claim-KEY against these. The first verdict has it.
        name, anchors = anchor(judged["claim"]), self.renderer._heading_slugs
        if name not in anchors:
            anchors[name] = (data.line, name, judged["claim"])
            box["ids"].append(name)
        return [box]

    def render_image(self, data: MimeData) -> list[nodes.Element]:
        images = super().render_image(data)
        narrow = data.output_metadata.get("tnull", {}).get("narrow")
        if narrow and self.renderer.sphinx_env.app.builder.format == "html":
            images += super().render_image(replace(data, content=narrow))
            images[0]["classes"].append("wide")  # book.css shows one of the two
            images[1]["classes"].append("narrow")
        for image in images:
            image["alt"] = data.output_metadata.get(data.mime_type, {}).get("alt", "")
        return images
