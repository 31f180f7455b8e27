import { mount } from 'svelte';
import { lab, publicApi } from '../workers/client';
import App from './App.svelte';
import './theme.css';
import './elements.css';

declare global {
  interface Window {
    faultline: typeof publicApi;
  }
}

window.faultline = publicApi;
mount(App, { target: document.body });
void lab.superviseAll();
