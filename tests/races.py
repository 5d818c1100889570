import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from tests.cast import client_for


def at_once(member, url, forms):
    clients = [client_for(member) for _ in forms]
    start = threading.Barrier(len(forms))

    def post(client, form):
        start.wait()
        try:
            return client.post(url, form)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(forms)) as threads:
        return list(threads.map(post, clients, forms))
