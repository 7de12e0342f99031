from bokeh.io import curdoc

from perceptron_app.hosts.document import initialize_document

initialize_document(curdoc())
