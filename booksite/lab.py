"""JupyterLab, quicker in a drag: `python -m booksite.lab <folder>`."""

import sys
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import main


class PromptConnection(ZMQChannelsWebsocketConnection):
    """By default TCP holds small messages back, which costs each step of a drag some 40 ms."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


if __name__ == "__main__":
    option = "--ServerApp.kernel_websocket_connection_class=booksite.lab.PromptConnection"
    main([option, "--allow-root", *sys.argv[1:]])  # a container often has no other user
