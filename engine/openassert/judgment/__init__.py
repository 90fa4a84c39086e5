"""Questions about text: the model that answers them, and where its answers may decide."""
